<?php
/**
 * Plugin Name:       Tool Confirmation
 * Description:       A chat with your assistant, in which visitors confirm, edit or decline each action before it runs.
 * Version:           {version}
 * Requires at least: 6.1
 * Requires PHP:      7.4
 * License:           MIT
 * Text Domain:       tool-confirmation
 * Update URI:        false
 */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const PLUGIN_FILE = __FILE__;

// scripts/wordpress-zip.js fills this in, and the version above.
const SCRIPT_PATH = '{script}';

require __DIR__ . '/includes/settings.php';
require __DIR__ . '/includes/secret.php';
require __DIR__ . '/includes/tokens.php';
require __DIR__ . '/includes/settings-page.php';
require __DIR__ . '/includes/element.php';
require __DIR__ . '/includes/placements.php';
require __DIR__ . '/includes/inbox.php';
