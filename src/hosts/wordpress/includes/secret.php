<?php
/** The secret that this site shares with its assistant's server. It is stored with the settings, and never printed. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const MIN_SECRET_LENGTH = 32;

/** What the form shows in the secret's place. */
const SECRET_MASK = '••••••••••••••••';

/** A network shares wp-config.php. With one secret, any site's administrator would be one at every site's server. */
function has_secret_constant(): bool {
	return defined( 'TOOL_CONFIRMATION_SECRET' ) && is_main_network() && is_main_site();
}

function secret(): string {
	return has_secret_constant() ? trim( (string) TOOL_CONFIRMATION_SECRET ) : stored_secret();
}

function stored_secret(): string {
	$stored = get_option( OPTION );
	return is_array( $stored ) && is_string( $stored['secret'] ?? null ) ? $stored['secret'] : '';
}

/** The mask keeps the stored secret, an empty field removes it, and text pasted beside the mask replaces it. */
function submitted_secret( $input ): string {
	$given = is_array( $input ) && is_string( $input['secret'] ?? null ) ? trim( $input['secret'] ) : SECRET_MASK;
	$typed = trim( str_replace( '•', '', $given ) );
	return '' === $typed && '' !== $given ? stored_secret() : $typed;
}

function with_secret( array $settings, string $secret ): array {
	return '' === $secret ? $settings : $settings + array( 'secret' => $secret );
}
