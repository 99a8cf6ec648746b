export type { MarkedToken, Token, Tokens } from 'marked';
