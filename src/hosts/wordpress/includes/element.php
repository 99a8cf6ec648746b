<?php
/** The <assistant-chat> tag, and the script that defines it. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const SCRIPT       = 'tool-confirmation';
const INBOX_SCRIPT = 'tool-confirmation-inbox';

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

/** Whether the backend is `tool-confirmation serve`, which shares the secret. */
function uses_own_server(): bool {
	return '' !== secret() && 'ag-ui' === settings()['protocol'];
}

/** Where an element finds the assistant, and its token. */
function connection_attributes(): array {
	list( 'endpoint' => $endpoint, 'token-url' => $token_url ) = settings();
	if ( uses_own_server() ) {
		// The address that the server prints lacks the route.
		$endpoint = preg_replace( '#^(https?://[^/?]+)/?$#i', '$1/agent', $endpoint );
	}
	return array(
		'endpoint'  => $endpoint,
		'token-url' => '' === $token_url && '' !== secret() ? token_route() : $token_url,
	);
}

/** An element with no children. An array is written as JSON, and an empty value is left out. */
function element_markup( string $tag, array $attributes ): string {
	$markup = '';
	foreach ( $attributes as $name => $value ) {
		$text = is_array( $value ) ? wp_json_encode( $value ) : (string) $value;
		if ( '' !== $text ) {
			$markup .= sprintf( ' %s="%s"', sanitize_key( $name ), escape_exactly( $text ) );
		}
	}
	return "<$tag$markup></$tag>";
}

/** The chat's markup, with these attributes over the site's settings. */
function chat_element( array $own ): string {
	// Where the token names the user, the markup is the same for everyone, and a cache may share it.
	$user       = array( 'user-id' => uses_own_server() ? '' : user_id() );
	$attributes = array_merge( settings(), connection_attributes(), array_filter( $own, 'strlen' ), $user );
	unset( $attributes['launcher'] );

	/**
	 * Filters the attributes of each <assistant-chat>. An array is written as JSON, and an empty value is left out.
	 *
	 * @param array $attributes Values by attribute name.
	 */
	$attributes = apply_filters( 'tool_confirmation_attributes', $attributes );

	// A launcher fetches the chat when it is needed. With history, only the chat can ask what waits on other devices.
	$starts_small = 'launcher' === ( $attributes['mode'] ?? '' ) && empty( $attributes['history'] );
	enqueue_module( SCRIPT, $starts_small ? dirname( SCRIPT_PATH ) . '/loader.js' : SCRIPT_PATH );
	return element_markup( 'assistant-chat', $attributes );
}

function enqueue_module( string $handle, string $path ): void {
	// No ?ver=, as lazy chunks import this file by its plain name and would run it twice. Its folder holds the version.
	wp_enqueue_script( $handle, plugins_url( $path, PLUGIN_FILE ), array(), null, true );
}

function as_module( string $tag, string $handle ): string {
	if ( SCRIPT !== $handle && INBOX_SCRIPT !== $handle ) {
		return $tag;
	}
	// A browser takes the first of two attributes with one name, so a type that the theme adds does no harm.
	return preg_replace( '/<script(?=[^>]* src=)/', '<script type="module"', $tag );
}

add_filter( 'script_loader_tag', __NAMESPACE__ . '\as_module', 10, 2 );
