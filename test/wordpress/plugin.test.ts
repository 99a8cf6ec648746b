// One site goes from upload to removal, so these tests run in order.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { decodeJwt, jwtVerify } from 'jose';
import { startBackend } from '../backends/start.js';
import { idle, launch, say, statusOf } from '../e2e/support/browser.js';
import { dist } from '../e2e/support/site.js';
import { snippet } from '../support/docs.js';
import { SECRET, servedShop } from '../support/served-shop.js';
import { startWordPress } from './support/wordpress.js';

const SETTINGS = '/wp-admin/options-general.php?page=tool-confirmation';
const TITLE = `</script><b>"Pay" 'now'</b> -- “so” &amp; C:\\new\\ [gallery] Wordpress :) ... 💶`;
const CATALOG = `{
  "transfer_funds": {"title": ${JSON.stringify(TITLE)}},

  “close_account”:\u00a0{"schema": {"maximum": 9223372036854775807}, "description": "</textarea>",},
}`;

const wordpress = await startWordPress();
const [backend, browser] = await Promise.all([startBackend('emissary'), launch()]);
after(() => Promise.all([browser.close(), backend.stop(), wordpress.stop()]));

const context = await browser.newContext({ baseURL: wordpress.url });
context.setDefaultTimeout(60_000);
const outside: string[] = [];
const errors: string[] = [];
await context.route(
  ({ hostname }) => hostname !== '127.0.0.1',
  (route) => (outside.push(route.request().url()), route.abort()),
);
context.on('weberror', (error) => errors.push(String(error.error().stack)));
const page = await context.newPage();
const chat = page.locator('assistant-chat');
const field = (label: string) => page.getByLabel(label, { exact: true });

async function logIn(log: string): Promise<void> {
  await context.clearCookies();
  const form = { log, pwd: wordpress.password };
  assert.equal((await context.request.post('/wp-login.php', { form, maxRedirects: 0 })).status(), 302);
}

/** Publishes a post as the author, whose markup WordPress filters, and gives its address. */
function publish(content: string): Promise<string> {
  return wordpress.php(
    `wp_set_current_user(null, 'writer');
    echo get_permalink(wp_insert_post(wp_slash(['post_title' => 'Help', 'post_content' => $argv[1], 'post_status' => 'publish'])));`,
    content,
  );
}

async function save(notice: string | RegExp): Promise<void> {
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Save Changes' }).click()]);
  await page.getByText(notice).waitFor();
}

async function confirmTransfer(): Promise<void> {
  await say(page, 'Transfer $200 to Bob');
  await page.getByTestId('call-transfer_funds').waitFor();
  assert.deepEqual(await backend.takeLedger(), []);
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'transfer_funds', 'succeeded');
  await idle(page);
  assert.deepEqual(
    (await backend.takeLedger()).map(({ args }) => args.amount),
    [200],
  );
}

const stored = () => wordpress.php(`echo json_encode(get_option('tool_confirmation'));`).then(JSON.parse);

const shortcodePost = await publish('[assistant_chat heading="Q &amp; A" suggestions="One|Two"]');

it('installs from its zip, and activates', async () => {
  await logIn('admin');
  await page.goto('/wp-admin/plugin-install.php?tab=upload');
  await page.locator('#pluginzip').setInputFiles(path.join(dist, 'wordpress/tool-confirmation.zip'));
  await page.getByRole('button', { name: 'Install Now' }).click();
  await page.getByRole('link', { name: 'Activate Plugin' }).click();
  await page.getByText('Plugin activated.').waitFor();
  assert.match(await page.locator('tr.active').first().innerText(), /Settings[^]*Version \d+\.\d+\.\d+/);
});

it('tells editors, and not visitors, that it has no endpoint yet', async () => {
  await page.goto(shortcodePost);
  await page.getByText('The chat is hidden until it has an endpoint').waitFor();
  assert.doesNotMatch(await (await fetch(shortcodePost)).text(), /The chat is hidden|assistant-chat/);
});

it('saves its settings, and keeps pasted JSON as it is', async () => {
  await page.goto(SETTINGS);
  await field('Endpoint').fill(` ${backend.endpoint}/ `);
  await field('Protocol').selectOption('Emissary');
  await field('Assistant id').fill('bank');
  await field('Catalog').fill(CATALOG);
  await field('Greeting').fill(TITLE);
  await save('Settings saved.');
  await save('Settings saved.');
  assert.equal(await field('Catalog').inputValue(), CATALOG);
  assert.equal(await field('Greeting').inputValue(), TITLE);
  await chat.getByText(TITLE).waitFor();
  assert.equal(await page.getByTestId('error').count(), 0);
});

for (const [label, text, message] of [
  ['Endpoint', 'example.com/agent', /Endpoint must start with/],
  ['Endpoint', 'javascript:alert(1)', /Endpoint must start with/],
  ['Assistant id', '', /Assistant id is needed/],
  ['Catalog', '[]', /Catalog is not a JSON object/],
  ['Catalog', '{\n"a": {} "b": {}}', /line 2/],
] as const) {
  it(`refuses ${JSON.stringify(text)} as ${label}, and loses nothing`, async () => {
    const before = await stored();
    await page.goto(SETTINGS);
    await field(label).fill(text);
    await save(message);
    assert.equal(await field(label).inputValue(), text);
    assert.deepEqual(await stored(), before);
  });
}

it('takes a catalog with comments or in a Markdown fence, as the widget does', async () => {
  const isTaken = (text: string) =>
    wordpress.php(`echo json_encode(ToolConfirmation\\is_json_object($argv[1]));`, text);
  assert.equal(await isTaken('```json\n{"pay": {"title": "a // b"}, /* none */} // end\n```'), 'true');
  assert.equal(await isTaken('```json\n// {}\n```'), 'false');
});

it('takes settings only with a nonce, and only from an administrator', async () => {
  const before = await stored();
  const form = { option_page: 'tool_confirmation', action: 'update', 'tool_confirmation[endpoint]': '/other' };
  assert.equal((await context.request.post('/wp-admin/options.php', { form })).status(), 403);

  await logIn('writer');
  assert.equal((await context.request.get(SETTINGS)).status(), 403);
  const cookie = (await context.cookies()).find(({ name }) => name.startsWith('wordpress_logged_in'))!;
  const _wpnonce = await wordpress.php(
    `$_COOKIE[LOGGED_IN_COOKIE] = $argv[1]; wp_set_current_user(null, 'writer'); echo wp_create_nonce('tool_confirmation-options');`,
    decodeURIComponent(cookie.value),
  );
  const refusal = await context.request.post('/wp-admin/options.php', { form: { ...form, _wpnonce } });
  assert.match(await refusal.text(), /not allowed to manage options/);
  assert.deepEqual(await stored(), before);
});

it('confirms a call through the shortcode, with one copy of its own script', async () => {
  await page.goto(shortcodePost);
  assert.equal(await chat.getAttribute('catalog'), CATALOG.replaceAll('\n', '\r\n'));
  await chat.getByRole('heading', { name: 'Q & A' }).waitFor();
  await confirmTransfer();
  await page.getByTestId('call-transfer_funds').getByText(TITLE).waitFor();

  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const entries = loaded.filter((url) => url.includes('/assistant-chat.js'));
  assert.equal(entries.length, 1);
  assert.match(entries[0], /\/plugins\/tool-confirmation\/widget\/[\d.]+-\w{8}\/assistant-chat\.js$/);
});

it("keeps one user's conversation from the next in the same tab", async () => {
  const messagesOnReload = async () => {
    await page.reload();
    await idle(page);
    return chat.getByText('Transfer $200 to Bob', { exact: true }).count();
  };
  await logIn('admin');
  assert.equal(await messagesOnReload(), 0);
  await context.clearCookies();
  assert.equal(await messagesOnReload(), 0);
  await logIn('writer');
  assert.equal(await messagesOnReload(), 1);
});

it('lets a post set its looks alone, as text, in straight or curly quotes', async () => {
  await page.goto(await publish(`[assistant_chat heading=“Ask us now” greeting='" onclick="x' endpoint="/other"]`));
  assert.equal(await chat.getAttribute('heading'), 'Ask us now');
  assert.equal(await chat.getAttribute('greeting'), '" onclick="x');
  assert.equal(await chat.getAttribute('endpoint'), `${backend.endpoint}/`);
  await page.getByText(/The chat ignores .endpoint/).waitFor();
});

it('lets a post turn features on, and never name the token URL', async () => {
  await page.goto(await publish('[assistant_chat feedback attachments="image/png" token-url="/other"]'));
  assert.equal(await page.getByTestId('attach-input').getAttribute('accept'), 'image/png');
  assert.equal(await chat.getAttribute('feedback'), 'true');
  assert.equal(await chat.getAttribute('token-url'), null);
});

it('confirms a call through a block made in the editor', async () => {
  await logIn('admin');
  await page.goto('/wp-admin/post-new.php');
  await page.getByRole('textbox', { name: 'Add title' }).fill('Support');
  await page.keyboard.press('Enter');
  await page.keyboard.type('/Assistant');
  await page.getByRole('option', { name: 'Assistant chat' }).click();
  await field('Heading').fill('Ask "us" -- now');
  await field('Suggested prompts, one a line').fill('First\nSecond');
  await field('Theme').selectOption('Dark');
  await field('Show thumbs on answers').check();
  await page.evaluate(
    `wp.data.dispatch('core/block-editor').insertBlock(wp.blocks.createBlock('tool-confirmation/inbox'))`,
  );
  await page.getByText('Each signed-in user sees here').waitFor();
  await page.evaluate(
    `wp.data.dispatch('core/block-editor').removeBlock(wp.data.select('core/block-editor').getSelectedBlockClientId())`,
  );
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await field('Editor publish').getByRole('button', { name: 'Publish', exact: true }).click();
  await field('Editor publish').getByRole('link', { name: 'View Post' }).click();

  await chat.getByRole('heading', { name: 'Ask "us" -- now' }).waitFor();
  await chat.getByRole('button', { name: 'Second' }).waitFor();
  assert.equal(await chat.getAttribute('theme'), 'dark');
  assert.equal(await chat.getAttribute('feedback'), 'true');
  assert.equal(await chat.getAttribute('catalog'), CATALOG.replaceAll('\n', '\r\n'));
  await confirmTransfer();
});

it('confirms a call through the site-wide launcher, and loads nothing without it', async () => {
  const plainPost = `${wordpress.url}/?p=1`;
  assert.doesNotMatch(await (await fetch(plainPost)).text(), /assistant-chat/);
  await page.goto(SETTINGS);
  await field('Site-wide launcher').check();
  await save('Settings saved.');

  await context.clearCookies();
  await page.goto(plainPost);
  await chat.locator('[part=launcher]').click();
  await confirmTransfer();
});

describe('with the address and the secret of `tool-confirmation serve`', async () => {
  const TOKEN_ROUTE = '/wp-admin/admin-ajax.php?action=tool_confirmation_token';
  const shop = await servedShop();
  let earlier;
  before(async () => (earlier = await stored()));
  after(async () => {
    await wordpress.php(`update_option('tool_confirmation', json_decode($argv[1], true));`, JSON.stringify(earlier));
    await shop.close();
  });

  it('keeps the secret, shows it on no page, and refuses a short one', async () => {
    const approval = { by: 'administrator', when: { properties: { amount: { exclusiveMinimum: 500 } } } };
    shop.configure({ allowedOrigins: [wordpress.url], tools: { 'orders.refund': { approval } } });
    const { url } = await shop.start();
    await wordpress.php(`delete_option('tool_confirmation');`);
    await logIn('admin');
    await page.goto(SETTINGS);
    await field('Endpoint').fill(url);
    await field('Secret').fill('too short');
    await save(/Secret must be at least 32/);
    await field('Secret').fill(` ${SECRET} `);
    await save('Settings saved.');
    await save('Settings saved.');
    assert.equal((await stored()).secret, SECRET);
    assert.ok(!(await page.content()).includes(SECRET));
  });

  it('runs a call once, as the signed-in user, on a page that was cached for a visitor', async () => {
    const cached = await (await fetch(shortcodePost)).text();
    assert.ok(!cached.includes(SECRET) && !/eyJ[\w-]+\.eyJ/.test(cached));
    await wordpress.php(`file_put_contents(ABSPATH . 'cached.html', $argv[1]);`, cached);
    await logIn('writer');
    await page.goto('/cached.html');
    await say(page, 'Refund 20');
    await page.getByTestId('confirm-tools').waitFor();
    await page.reload();
    assert.deepEqual(shop.mcp.log, []);
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'orders.refund', 'succeeded');
    await idle(page);
    assert.deepEqual(shop.mcp.log, [`refund 20 as ${await wordpress.php(`echo username_exists('writer');`)}`]);

    await context.clearCookies();
    await page.reload();
    await chat.getByText('You are not signed in').first().waitFor();
    assert.equal(await page.getByTestId('message-user').count(), 0);
  });

  it("lets an administrator approve an author's call in the inbox's block", async () => {
    await logIn('writer');
    await page.goto(await publish('[assistant_chat] [approval_inbox]'));
    await say(page, 'Refund 900');
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'orders.refund', 'awaiting');
    await page.getByText('Nothing is waiting for you').waitFor();

    await logIn('admin');
    await page.goto(await publish('<!-- wp:tool-confirmation/inbox {"theme":"dark","endpoint":"/other"} /-->'));
    assert.equal(await page.locator('approval-inbox').getAttribute('theme'), 'dark');
    await page.getByTestId('asked-by').getByText('writer').waitFor();
    await page.getByRole('button', { name: 'Approve' }).click();
    await statusOf(page, 'orders.refund', 'succeeded');
    assert.match(shop.mcp.log.slice(1).join(), /^refund 900 as \d+$/);
  });

  it("gives a short-lived token with the user's roles, to no cache, visitor or other origin", async () => {
    assert.equal((await fetch(wordpress.url + TOKEN_ROUTE)).status, 401);
    await logIn('writer');
    const response = await context.request.get(TOKEN_ROUTE);
    assert.match(response.headers()['cache-control'], /no-store/);
    const { exp, ...claims } = decodeJwt((await response.json()).token);
    assert.deepEqual(claims, { sub: '2', name: 'writer', roles: ['author'] });
    assert.ok(exp <= Date.now() / 1000 + 300);
    for (const headers of [{ origin: 'http://127.0.0.1' }, { 'sec-fetch-site': 'same-site' }]) {
      assert.equal((await context.request.get(TOKEN_ROUTE, { headers })).status(), 403);
    }
  });

  it("lets the manual's filter name users by their login", async () => {
    const token = await wordpress.php(`${snippet('wordpress.md', 'Signed-in users', 'php')}
      echo ToolConfirmation\\token_for(get_user_by('login', 'writer'));`);
    assert.equal(decodeJwt(token).sub, 'writer');
  });

  it('gives no token once the secret is removed', async () => {
    await logIn('admin');
    await page.goto(SETTINGS);
    await field('Secret').clear();
    await save('Settings saved.');
    assert.equal((await context.request.get(TOKEN_ROUTE)).status(), 404);
    assert.equal(await chat.getAttribute('token-url'), null);
  });
});

describe("the manual's filter, with an endpoint in WordPress's REST API", () => {
  const WHO_AM_I = `add_action('rest_api_init', fn() => register_rest_route('site', '/(?P<path>.*)', [
    'methods' => 'POST', 'permission_callback' => '__return_true', 'callback' => fn() => wp_get_current_user()->ID,
  ]));
  add_filter('tool_confirmation_attributes', fn($all) => ['endpoint' => '/index.php/wp-json/site'] + $all);`;

  const installPlugin = (name: string, code: string) =>
    wordpress.php(`file_put_contents(WPMU_PLUGIN_DIR . '/${name}.php', '<?php ' . $argv[1]);`, code);

  async function sayHello() {
    await chat.locator('[part=launcher]').click();
    const answered = page.waitForResponse((response) => response.request().method() === 'POST');
    await say(page, 'Hello');
    return answered;
  }

  before(async () => {
    await wordpress.php(`$wp_rewrite->set_permalink_structure('/index.php/%postname%/'); flush_rewrite_rules(false);`);
    await installPlugin('site', snippet('wordpress.md', 'Other attributes', 'php') + WHO_AM_I);
  });

  it('signs a user in, and names the post', async () => {
    await logIn('admin');
    await page.goto('/?p=1');
    const response = await sayHello();
    assert.equal(await response.json(), 1);
    assert.deepEqual(response.request().postDataJSON().context, { post: 1 });
  });

  it("serves a signed-out visitor whose page is older than a nonce's life", async () => {
    await context.clearCookies();
    await page.evaluate(() => sessionStorage.clear());
    await page.goto('/?p=1');
    // Another lifetime makes every earlier nonce stale, as a day in a cache does.
    await installPlugin('later', `add_filter('nonce_life', fn() => 60);`);
    const response = await sayHello();
    assert.deepEqual([response.status(), await response.json()], [200, 0]);
  });
});

const UNINSTALL = `require_once ABSPATH . 'wp-admin/includes/plugin.php';
  uninstall_plugin('tool-confirmation/tool-confirmation.php');`;

it('leaves no settings behind when it is removed', async () => {
  await wordpress.php(UNINSTALL);
  assert.equal(await stored(), false);
});

it('leaves none on any site of a network, past the hundredth too', async () => {
  await wordpress.makeNetwork();
  // A site's own table of options is all that the plugin touches, and far quicker to make than a whole site.
  await wordpress.php(`foreach (range(2, 102) as $id) {
    $wpdb->insert($wpdb->blogs, ['blog_id' => $id, 'site_id' => 1, 'domain' => 'example.com', 'path' => "/$id/"]);
    $wpdb->query("CREATE TABLE wp_{$id}_options LIKE wp_options");
  }
  foreach (range(1, 102) as $id) update_blog_option($id, 'tool_confirmation', ['endpoint' => '/agent']);`);
  const countSites = `echo count(array_filter(range(1, 102), fn($id) => get_blog_option($id, 'tool_confirmation')));`;
  assert.equal(await wordpress.php(countSites), '102');
  await wordpress.php(UNINSTALL);
  assert.equal(await wordpress.php(countSites), '0');
});

it("signs with wp-config.php's secret on a network's main site alone, and only for members", async () => {
  const answerOn = (site, userId) =>
    wordpress.php(
      `require_once WP_PLUGIN_DIR . '/tool-confirmation/tool-confirmation.php';
      switch_to_blog(${site}); wp_set_current_user(${userId}); ToolConfirmation\\send_token();`,
      '',
      `define('TOOL_CONFIRMATION_SECRET', "${SECRET}\\n");`,
    );
  const { token } = JSON.parse(await answerOn(1, 1));
  assert.equal((await jwtVerify(token, new TextEncoder().encode(SECRET))).payload.sub, '1');
  assert.match(await answerOn(2, 1), /No secret is set/);
  const stranger = await wordpress.php(`echo wpmu_create_user('stranger', 'x', 'stranger@example.com');`);
  assert.match(await answerOn(1, stranger), /not signed in to this site/);
});

it('caused no PHP warning, script error or outside request', async () => {
  assert.doesNotMatch(await wordpress.readLog(), /tool-confirmation/);
  assert.deepEqual({ errors, outside }, { errors: [], outside: [] });
});
