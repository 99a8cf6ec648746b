/**
 * Takes the token of a sign-in link out of the address, keeps it for this tab, and shows the page's element to its
 * user. The server is asked first, so that a link which has expired says so.
 */
export const SCRIPT = `
const KEY = 'tool-confirmation:sign-in';
const byId = (id) => document.getElementById(id);

function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return false;
  sessionStorage.setItem(KEY, token);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

async function show() {
  const token = sessionStorage.getItem(KEY);
  if (!token) return void (byId('signed-out').hidden = false);
  const headers = { authorization: 'Bearer ' + encodeURIComponent(token) };
  const response = await fetch('user', { headers }).catch(() => undefined);
  if (!response?.ok) return void (byId(response?.status === 401 ? 'expired' : 'unreachable').hidden = false);

  const { id, name = id, roles } = await response.json();
  byId('user').textContent = roles.length ? name + ' · ' + roles.join(', ') : name;
  byId('sign-out').hidden = false;
  await customElements.whenDefined(byId('element').content.firstElementChild.localName);
  const element = document.importNode(byId('element').content.firstElementChild);
  element.headers = headers;
  element.setAttribute('user-id', id);
  byId('element').replaceWith(element);
}

byId('sign-out').addEventListener('click', () => {
  // The chat stores its conversation as it leaves.
  document.querySelector('main').replaceChildren();
  sessionStorage.clear();
  location.reload();
});
addEventListener('hashchange', () => takeToken() && location.reload());
// Back can bring a page out of the cache whose user has since signed out.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
takeToken();
await show();
`;
