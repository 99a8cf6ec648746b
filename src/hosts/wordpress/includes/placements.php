<?php
/** The three ways onto a page: the block, the shortcode and the site-wide launcher. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

/** What a post may set. Anyone who can write a post can set these, so the server, the token URL and the catalog are not among them. */
const LOOKS = array( 'heading', 'greeting', 'suggestions', 'theme', 'mode', 'history', 'attachments', 'feedback', 'conversation-id' );

/** What a shortcode may name with no value. */
const SWITCHES = array( 'history', 'attachments', 'feedback' );

/** A note that only people who can edit see. */
function editor_notice( string $text ): string {
	return current_user_can( 'edit_posts' ) ? '<p class="tool-confirmation-notice">' . esc_html( $text ) . '</p>' : '';
}

function placed_chat( array $given ): string {
	$settings = settings();
	if ( '' === $settings['endpoint'] ) {
		return editor_notice( __( 'The chat is hidden until it has an endpoint, under Settings → Tool Confirmation.', 'tool-confirmation' ) );
	}
	// The editor stores "&" as "&amp;".
	$looks = array_map(
		fn( $value ) => trim( html_entity_decode( $value, ENT_QUOTES | ENT_HTML5, 'UTF-8' ) ),
		array_filter( array_intersect_key( $given, array_flip( LOOKS ) ), 'is_string' )
	);

	$has_launcher_already = $settings['launcher'] && 'launcher' === strtolower( $looks['mode'] ?? '' );
	return $has_launcher_already ? '' : chat_element( $looks );
}

function render_block( array $attributes ): string {
	return sprintf( '<div %s>%s</div>', get_block_wrapper_attributes(), placed_chat( $attributes ) );
}

/** WordPress splits heading=“Two words” at the space, as it knows only straight quotes. This joins such values again. */
function join_curly_quoted( array $parsed ): array {
	$joined = array();
	$open   = null;
	foreach ( $parsed as $name => $value ) {
		$continues = is_int( $name ) && null !== $open;
		$name      = $continues ? $open : $name;
		$value     = $continues ? "$joined[$name] $value" : $value;
		$is_closed = preg_match( '/^[“”„″](.*)[“”″]$/us', $value, $found );
		$open      = ! $is_closed && preg_match( '/^[“”„″]/u', $value ) ? $name : null;

		$joined[ $name ] = $is_closed ? $found[1] : $value;
	}
	return $joined;
}

/** @param array|string $attributes WordPress before 6.5 passes '' when there are none. */
function render_shortcode( $attributes ): string {
	$given  = join_curly_quoted( is_array( $attributes ) ? $attributes : array() );
	$notice = '';
	foreach ( $given as $name => $value ) {
		if ( is_int( $name ) && in_array( $value, SWITCHES, true ) ) {
			unset( $given[ $name ] );
			$given[ $value ] = 'true';
		}
	}
	foreach ( array_diff_key( $given, array_flip( LOOKS ) ) as $name => $value ) {
		/* translators: 1: an attribute's name, 2: a list of names. */
		$format  = __( 'The chat ignores “%1$s”. Its shortcode takes: %2$s. The rest is under Settings → Tool Confirmation.', 'tool-confirmation' );
		$notice .= editor_notice( sprintf( $format, is_int( $name ) ? $value : $name, implode( ', ', LOOKS ) ) );
	}
	return '<div class="tool-confirmation">' . $notice . placed_chat( $given ) . '</div>';
}

function print_launcher(): void {
	$settings = settings();
	if ( $settings['launcher'] && '' !== $settings['endpoint'] ) {
		// The id gives the launcher a conversation of its own, which follows the visitor from page to page.
		echo chat_element( array( 'id' => 'tool-confirmation-launcher', 'mode' => 'launcher' ) );
	}
}

function register_placements(): void {
	register_block_type( dirname( PLUGIN_FILE ) . '/block', array( 'render_callback' => __NAMESPACE__ . '\render_block' ) );
	add_shortcode( 'assistant_chat', __NAMESPACE__ . '\render_shortcode' );
}

add_action( 'init', __NAMESPACE__ . '\register_placements' );
add_action( 'wp_footer', __NAMESPACE__ . '\print_launcher' );
