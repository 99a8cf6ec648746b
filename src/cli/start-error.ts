/** Why the command cannot go on, as one sentence that says what to do. It is printed without a stack. */
export class StartError extends Error {}
