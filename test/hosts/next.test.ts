// These share one install, one `next build` and one `next start`.
import './next-suites/hydration.js';
import './next-suites/first-paint.js';
import './next-suites/shop.js';
import './next-suites/use-chat.js';
import './next-suites/manual.js';
