import { defineInbox } from './elements/approval-inbox/define.js';

defineInbox();

export { ApprovalInbox } from './elements/approval-inbox/approval-inbox.js';
