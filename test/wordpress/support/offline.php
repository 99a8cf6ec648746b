<?php
// A must-use plugin that keeps the test site off the network, and its admin screens quiet.

add_filter( 'pre_http_request', fn() => new WP_Error( 'offline', 'The test site is offline.' ) );
add_filter( 'pre_wp_mail', '__return_true' );
add_filter( 'pre_option_show_avatars', '__return_zero' );
add_filter( 'should_load_remote_block_patterns', '__return_false' );

foreach ( array( 'core', 'plugins', 'themes' ) as $kind ) {
	remove_action( 'admin_init', "_maybe_update_$kind" );
}
remove_action( 'wp_head', 'print_emoji_detection_script', 7 );
add_action( 'admin_init', fn() => remove_action( 'admin_print_scripts', 'print_emoji_detection_script' ) );

// The editor's welcome guide loads a picture from wordpress.org.
add_filter(
	'get_user_metadata',
	fn( $value, $user, $key ) => 'wp_persisted_preferences' === $key ? array( array( 'core/edit-post' => array( 'welcomeGuide' => false ) ) ) : $value,
	10,
	3
);
