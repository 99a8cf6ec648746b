<?php
/**
 * The route that gives a signed-in user a bearer token. It is on admin-ajax.php, which page caches leave alone and which
 * needs no nonce in the page. The REST API would let any origin read the answer.
 */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const TOKEN_ACTION = 'tool_confirmation_token';

/** A lost role, or a sign-out, takes effect within this time. */
const TOKEN_SECONDS = 300;

function token_route(): string {
	return admin_url( 'admin-ajax.php?action=' . TOKEN_ACTION, 'relative' );
}

function base64url( string $bytes ): string {
	return rtrim( strtr( base64_encode( $bytes ), '+/', '-_' ), '=' );
}

/** A JWT, signed with HS256. */
function token_for( \WP_User $user ): string {
	$claims = array(
		'sub'   => (string) $user->ID,
		// WordPress stores "&" as "&amp;".
		'name'  => wp_specialchars_decode( $user->display_name, ENT_QUOTES ),
		'roles' => array_values( $user->roles ),
		'exp'   => time() + TOKEN_SECONDS,
	);

	/**
	 * Filters what a token says of its user.
	 *
	 * @param array    $claims sub, name, roles and exp.
	 * @param \WP_User $user   The signed-in user.
	 */
	$claims = apply_filters( 'tool_confirmation_token_claims', $claims, $user );

	$signed = base64url( '{"alg":"HS256","typ":"JWT"}' ) . '.' . base64url( wp_json_encode( $claims ) );
	return "$signed." . base64url( hash_hmac( 'sha256', $signed, secret(), true ) );
}

/** Another plugin may open admin-ajax.php to other origins. A browser sends Origin with a GET only to another origin. */
function is_from_other_origin(): bool {
	return isset( $_SERVER['HTTP_ORIGIN'] ) || ! in_array( $_SERVER['HTTP_SEC_FETCH_SITE'] ?? 'none', array( 'same-origin', 'none' ), true );
}

function send_token(): void {
	// WordPress sends these as it ends the request. Older versions let a cache store the answer.
	add_filter( 'nocache_headers', fn( $headers ) => array( 'Cache-Control' => 'no-store, private' ) + $headers );
	if ( '' === secret() ) {
		wp_send_json( array( 'error' => 'No secret is set, under Settings → Tool Confirmation.' ), 404 );
	} elseif ( is_from_other_origin() ) {
		wp_send_json( array( 'error' => 'Only pages of this site get a token.' ), 403 );
	} elseif ( ! is_user_logged_in() || ! ( is_user_member_of_blog() || is_super_admin() ) ) {
		// The sites of a network share their users and their sign-in.
		wp_send_json( array( 'error' => 'You are not signed in to this site.' ), 401 );
	} else {
		wp_send_json( array( 'token' => token_for( wp_get_current_user() ) ) );
	}
}

add_action( 'wp_ajax_' . TOKEN_ACTION, __NAMESPACE__ . '\send_token' );
add_action( 'wp_ajax_nopriv_' . TOKEN_ACTION, __NAMESPACE__ . '\send_token' );
