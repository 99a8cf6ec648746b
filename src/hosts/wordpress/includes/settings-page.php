<?php
/** Settings → Tool Confirmation. */

namespace ToolConfirmation;

defined( 'ABSPATH' ) || exit;

const PAGE = 'tool-confirmation';

function settings_url(): string {
	return admin_url( 'options-general.php?page=' . PAGE );
}

function secret_help(): string {
	$source = has_secret_constant()
		? __( 'It is set in wp-config.php.', 'tool-confirmation' )
		: __( 'For tool-confirmation serve: the auth.secret of its config file.', 'tool-confirmation' );
	/* translators: %s: this site's origin, such as https://shop.example. */
	$format = __( 'Signed-in users then chat as themselves, with their roles. List %s in that server’s allowedOrigins.', 'tool-confirmation' );
	return "$source " . sprintf( $format, preg_replace( '#^(https?://[^/]+).*#i', '$1', home_url() ) );
}

/** Each setting's control, label and help. */
function fields(): array {
	return array(
		'endpoint'              => array( 'text', __( 'Endpoint', 'tool-confirmation' ), __( 'The address of your assistant. Visitors’ browsers call it, so it must hold no secret.', 'tool-confirmation' ) ),
		'secret'                => array( 'password', __( 'Secret', 'tool-confirmation' ), secret_help() ),
		'protocol'              => array( 'select', __( 'Protocol', 'tool-confirmation' ), __( 'What that server speaks.', 'tool-confirmation' ) ),
		'assistant-id'          => array( 'text', __( 'Assistant id', 'tool-confirmation' ), __( 'ADK’s app, Emissary’s assistant, or LangGraph’s graph. Other protocols need none.', 'tool-confirmation' ) ),
		'token-url'             => array( 'text', __( 'Token URL', 'tool-confirmation' ), __( 'Optional, and not needed with a secret. An address that gives the signed-in visitor a bearer token for your assistant, as {"token": "…"}.', 'tool-confirmation' ) ),
		'backend-accepts-edits' => array( 'checkbox', __( 'The server runs edited values', 'tool-confirmation' ), __( 'Tick this only if you know that it does. Otherwise a visitor’s edit would be ignored.', 'tool-confirmation' ) ),
		'catalog'               => array( 'textarea', __( 'Catalog', 'tool-confirmation' ), __( 'Optional JSON that gives tools their titles, risks and cards, such as {"close_account": {"title": "Close your account", "risk": "high"}}.', 'tool-confirmation' ) ),
		'heading'               => array( 'text', __( 'Heading', 'tool-confirmation' ), __( 'The text at the top of the chat.', 'tool-confirmation' ) ),
		'greeting'              => array( 'text', __( 'Greeting', 'tool-confirmation' ), __( 'What an empty chat says.', 'tool-confirmation' ) ),
		'history'               => array( 'checkbox', __( 'History', 'tool-confirmation' ), __( 'Lets visitors open and delete their earlier conversations.', 'tool-confirmation' ) ),
		'attachments'           => array( 'checkbox', __( 'Attachments', 'tool-confirmation' ), __( 'Lets visitors attach images and PDFs.', 'tool-confirmation' ) ),
		'feedback'              => array( 'checkbox', __( 'Feedback', 'tool-confirmation' ), __( 'Shows thumbs on each answer. A script of yours can listen for assistant-feedback.', 'tool-confirmation' ) ),
		'launcher'              => array( 'checkbox', __( 'Site-wide launcher', 'tool-confirmation' ), __( 'Shows a floating chat button on every page.', 'tool-confirmation' ) ),
	);
}

function print_control( string $type, string $name, string $value ): void {
	$common = sprintf( 'id="tc-%1$s" name="%2$s[%1$s]" aria-describedby="tc-%1$s-help"', esc_attr( $name ), esc_attr( OPTION ) );
	if ( 'textarea' === $type ) {
		printf( '<textarea %s class="large-text code" rows="10" spellcheck="false">%s</textarea>', $common, esc_textarea( $value ) );
	} elseif ( 'checkbox' === $type ) {
		printf( '<input %s type="checkbox" value="1"%s>', $common, checked( (bool) $value, true, false ) );
	} elseif ( 'password' === $type ) {
		$state = disabled( has_secret_constant(), true, false );
		printf( '<input %s type="password" class="regular-text" autocomplete="new-password" value="%s"%s>', $common, esc_attr( $value ), $state );
	} elseif ( 'select' === $type ) {
		printf( '<select %s>', $common );
		foreach ( PROTOCOLS as $protocol => $label ) {
			printf( '<option value="%s"%s>%s</option>', esc_attr( $protocol ), selected( $value, $protocol, false ), esc_html( $label ) );
		}
		echo '</select>';
	} else {
		printf( '<input %s type="text" class="regular-text" value="%s">', $common, escape_exactly( $value ) );
	}
}

function print_settings_page(): void {
	if ( ! current_user_can( 'manage_options' ) ) {
		return;
	}
	$shown = as_settings( get_transient( draft_name() ) ?: settings() ) + array( 'secret' => '' === secret() ? '' : SECRET_MASK );
	delete_transient( draft_name() );
	?>
	<div class="wrap">
		<h1><?php echo esc_html( get_admin_page_title() ); ?></h1>
		<p><?php esc_html_e( 'Connect your assistant here. Then add the Assistant chat block or the [assistant_chat] shortcode to a page, or turn on the launcher.', 'tool-confirmation' ); ?></p>
		<form method="post" action="options.php">
			<?php settings_fields( OPTION ); ?>
			<table class="form-table" role="presentation">
				<?php foreach ( fields() as $name => list( $type, $label, $help ) ) : ?>
					<tr>
						<th scope="row"><label for="tc-<?php echo esc_attr( $name ); ?>"><?php echo esc_html( $label ); ?></label></th>
						<td>
							<?php print_control( $type, $name, $shown[ $name ] ); ?>
							<p class="description" id="tc-<?php echo esc_attr( $name ); ?>-help"><?php echo esc_html( $help ); ?></p>
						</td>
					</tr>
				<?php endforeach; ?>
			</table>
			<?php submit_button(); ?>
		</form>
		<?php print_preview( $shown['catalog'] ); ?>
	</div>
	<?php
}

/** The widget checks a catalog more closely than PHP can, and names the line of a mistake. */
function print_preview( string $catalog ): void {
	if ( '' === settings()['endpoint'] && '' === $catalog ) {
		return;
	}
	printf(
		'<h2>%s</h2><p>%s</p>%s',
		esc_html__( 'Preview', 'tool-confirmation' ),
		esc_html__( 'This chat is live: what you confirm here really runs.', 'tool-confirmation' ),
		chat_element( array( 'catalog' => $catalog, 'persist' => 'none', 'theme' => 'light' ) )
	);
}

add_action(
	'admin_menu',
	fn() => add_options_page( 'Tool Confirmation', 'Tool Confirmation', 'manage_options', PAGE, __NAMESPACE__ . '\print_settings_page' )
);

add_filter(
	'plugin_action_links_' . plugin_basename( PLUGIN_FILE ),
	fn( $links ) => array( 'settings' => sprintf( '<a href="%s">%s</a>', esc_url( settings_url() ), esc_html__( 'Settings', 'tool-confirmation' ) ) ) + $links
);
