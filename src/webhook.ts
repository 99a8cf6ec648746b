// Tells another system when a call awaits approval, and how it ends. It needs the package `standardwebhooks`.
export { startWebhook, type WebhookOptions } from './server/webhook/start-webhook.js';
