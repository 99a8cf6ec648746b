<?php
/** The <assistant-chat> tag, and the script that defines it. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const SCRIPT = 'tool-confirmation';

/**
 * Escapes an attribute so that the browser reads back the very same text. esc_attr() would let "&amp;" become "&",
 * and leave work for the filters that run over content later: shortcodes, paragraphs and the spelling of WordPress.
 */
function escape_exactly( string $text ): string {
	return preg_replace_callback(
		'/[&"\'<>\[\]\\\\\t\r\n]|W(?=ordpress)/',
		fn( $found ) => sprintf( '&#x%x;', ord( $found[0] ) ),
		$text
	);
}

/** Keeps users who share a browser out of each other's conversations. It tells nothing about the account. */
function user_id(): string {
	return is_user_logged_in() ? 'wp-' . wp_hash( OPTION . ':' . get_current_blog_id() . ':' . get_current_user_id() ) : '';
}

/** The chat's markup, with these attributes over the site's settings. */
function chat_element( array $own ): string {
	$attributes = array_merge( settings(), array_filter( $own, 'strlen' ), array( 'user-id' => user_id() ) );
	unset( $attributes['launcher'] );

	/**
	 * Filters the attributes of each <assistant-chat>. An array is written as JSON, and an empty value is left out.
	 *
	 * @param array $attributes Values by attribute name.
	 */
	$attributes = apply_filters( 'tool_confirmation_attributes', $attributes );

	$markup = '';
	foreach ( $attributes as $name => $value ) {
		$text = is_array( $value ) ? wp_json_encode( $value ) : (string) $value;
		if ( '' !== $text ) {
			$markup .= sprintf( ' %s="%s"', sanitize_key( $name ), escape_exactly( $text ) );
		}
	}
	// No ?ver=, as lazy chunks import this file by its plain name and would run it twice. Its folder holds the version.
	wp_enqueue_script( SCRIPT, plugins_url( SCRIPT_PATH, PLUGIN_FILE ), array(), null, true );
	return "<assistant-chat$markup></assistant-chat>";
}

function as_module( string $tag, string $handle ): string {
	if ( SCRIPT !== $handle ) {
		return $tag;
	}
	// A browser takes the first of two attributes with one name, so a type that the theme adds does no harm.
	return preg_replace( '/<script(?=[^>]* src=)/', '<script type="module"', $tag );
}

add_filter( 'script_loader_tag', __NAMESPACE__ . '\as_module', 10, 2 );
