<?php
/** The <approval-inbox> tag, as a block and as a shortcode. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

/** A post sets only the theme. The markup is the same for everyone, and the server decides what each user sees. */
function placed_inbox( array $given ): string {
	$attributes = connection_attributes();
	if ( '' === $attributes['endpoint'] ) {
		return editor_notice( __( 'The inbox is hidden until it has an endpoint, under Settings → Tool Confirmation.', 'tool-confirmation' ) );
	}
	$attributes['theme'] = is_string( $given['theme'] ?? null ) ? trim( $given['theme'] ) : '';

	/**
	 * Filters the attributes of each <approval-inbox>. An array is written as JSON, and an empty value is left out.
	 *
	 * @param array $attributes Values by attribute name.
	 */
	$attributes = apply_filters( 'tool_confirmation_inbox_attributes', $attributes );

	enqueue_module( INBOX_SCRIPT, dirname( SCRIPT_PATH ) . '/approval-inbox.js' );
	return element_markup( 'approval-inbox', $attributes );
}

function render_inbox_block( array $attributes ): string {
	return sprintf( '<div %s>%s</div>', get_block_wrapper_attributes(), placed_inbox( $attributes ) );
}

/** @param array|string $attributes WordPress before 6.5 passes '' when there are none. */
function render_inbox_shortcode( $attributes ): string {
	$given = join_curly_quoted( is_array( $attributes ) ? $attributes : array() );
	return '<div class="tool-confirmation">' . placed_inbox( $given ) . '</div>';
}

function register_inbox(): void {
	register_block_type( dirname( PLUGIN_FILE ) . '/inbox-block', array( 'render_callback' => __NAMESPACE__ . '\render_inbox_block' ) );
	add_shortcode( 'approval_inbox', __NAMESPACE__ . '\render_inbox_shortcode' );
}

add_action( 'init', __NAMESPACE__ . '\register_inbox' );
