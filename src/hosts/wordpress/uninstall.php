<?php

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

if ( is_multisite() ) {
	// A network shares one copy of the plugin, and each site has its own settings. By default only 100 are listed.
	foreach ( get_sites( array( 'fields' => 'ids', 'number' => 0 ) ) as $tool_confirmation_site ) {
		delete_blog_option( $tool_confirmation_site, 'tool_confirmation' );
	}
} else {
	delete_option( 'tool_confirmation' );
}
