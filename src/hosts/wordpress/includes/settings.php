<?php
/** The site's settings: what they are, and how they are checked. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const OPTION = 'tool_confirmation';

const PROTOCOLS = array(
	'ag-ui'     => 'AG-UI',
	'ai-sdk'    => 'Vercel AI SDK',
	'adk'       => 'Google ADK',
	'emissary'  => 'Emissary',
	'langgraph' => 'LangGraph',
);

/** Each name but `launcher` is an attribute of the element. A switch is '1' or ''. */
const DEFAULTS = array(
	'endpoint'              => '',
	'protocol'              => 'ag-ui',
	'assistant-id'          => '',
	'token-url'             => '',
	'backend-accepts-edits' => '',
	'catalog'               => '',
	'heading'               => '',
	'greeting'              => '',
	'history'               => '',
	'attachments'           => '',
	'feedback'              => '',
	'launcher'              => '',
);

/** The settings that may stand in a page. The secret is not among them. */
function settings(): array {
	return as_settings( get_option( OPTION ) );
}

/** The known names alone, each as text. Values are escaped when printed, since WordPress's sanitizers would alter JSON. */
function as_settings( $input ): array {
	$settings = DEFAULTS;
	foreach ( array_keys( DEFAULTS ) as $name ) {
		if ( is_array( $input ) && is_scalar( $input[ $name ] ?? null ) ) {
			$settings[ $name ] = trim( (string) $input[ $name ] );
		}
	}
	return $settings;
}

/**
 * Whether the widget can read this text as an object. It forgives curly quotes, odd spaces, a trailing comma, comments and a
 * Markdown fence, so this does too.
 * The text itself is what is stored: decoding would round long numbers.
 */
function is_json_object( string $text ): bool {
	$strings = '"(?:[^"\\\\]++|\\\\.)*+"|[“”„″«»]((?:[^"“”„″«»\\\\]++|\\\\.)*+)["“”„″«»]';
	$space   = '(?:[\s\p{Z}\x{200B}-\x{200F}\x{FEFF}]|\/\/.*+|\/\*(?s:.*?)\*\/)';
	$fence   = '^' . $space . '*+(?:`++|~{3,}+)[ \t]*+(?i:json[c5]?|js|javascript)?|(?:`++|~{3,}+)(?=' . $space . '*+$)';
	$strict  = preg_replace_callback(
		"/($strings)|$fence|,$space*+(?=[}\]])|$space++/u",
		fn( $found ) => isset( $found[2] ) ? "\"$found[2]\"" : $found[1] ?? ' ',
		$text
	);
	return null !== $strict && is_array( json_decode( $strict, true ) ) && '{' === ltrim( $strict )[0];
}

/** Whether text is a full URL, a path on this site, or empty. */
function is_address( string $text ): bool {
	return (bool) preg_match( '#^(?:(?:https?://[^\s/]|/(?![/\\\\]))\S*)?$#iu', $text );
}

/** What is wrong with the settings, by name. */
function problems_of( array $settings ): array {
	$problems = array();
	if ( ! is_address( $settings['token-url'] ) ) {
		$problems['token-url'] = __( 'Token URL must start with https://, http:// or a single /, and hold no spaces.', 'tool-confirmation' );
	}
	if ( ! is_address( $settings['endpoint'] ) ) {
		$problems['endpoint'] = __( 'Endpoint must start with https://, http:// or a single /, and hold no spaces.', 'tool-confirmation' );
	}
	if ( ! isset( PROTOCOLS[ $settings['protocol'] ] ) ) {
		$problems['protocol'] = __( 'Protocol must be one of those in the list.', 'tool-confirmation' );
	}
	if ( '' === $settings['assistant-id'] && in_array( $settings['protocol'], array( 'adk', 'emissary', 'langgraph' ), true ) ) {
		$problems['assistant-id'] = __( 'Assistant id is needed for Google ADK, Emissary and LangGraph.', 'tool-confirmation' );
	}
	if ( '' !== $settings['catalog'] && ! is_json_object( $settings['catalog'] ) ) {
		$problems['catalog'] = __( 'Catalog is not a JSON object. The preview below says where it goes wrong.', 'tool-confirmation' );
	}
	return $problems;
}

/** Where a refused form waits to be shown again, so that nothing typed is lost. */
function draft_name(): string {
	return OPTION . '_draft_' . get_current_user_id();
}

/** Takes new settings whole or not at all, so that the site keeps working after a mistake. */
function check_settings( $input ): array {
	$settings = as_settings( $input );
	$secret   = submitted_secret( $input );
	$problems = problems_of( $settings );
	if ( '' !== $secret && strlen( $secret ) < MIN_SECRET_LENGTH ) {
		/* translators: %d: a number of characters. */
		$problems['secret'] = sprintf( __( 'Secret must be at least %d characters long.', 'tool-confirmation' ), MIN_SECRET_LENGTH );
	}
	if ( ! $problems ) {
		return with_secret( $settings, $secret );
	}
	if ( stored_secret() !== $secret && '' !== $secret ) {
		$problems[ array_key_last( $problems ) ] .= ' ' . __( 'Paste the secret again, since no page may show it.', 'tool-confirmation' );
	}
	foreach ( $problems as $name => $problem ) {
		add_settings_error( OPTION, $name, esc_html( __( 'Nothing was saved.', 'tool-confirmation' ) . " $problem" ) );
	}
	set_transient( draft_name(), $settings, MINUTE_IN_SECONDS );
	return with_secret( settings(), stored_secret() );
}

// WordPress's options.php checks the nonce and the manage_options capability before it saves.
add_action(
	'admin_init',
	fn() => register_setting( OPTION, OPTION, array( 'sanitize_callback' => __NAMESPACE__ . '\check_settings' ) )
);
