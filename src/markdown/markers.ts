// What starts a block. Where a marker could as well be part of a sentence or a sum, it is read as that.
import type { List } from './tokens.js';

export const RULE = /^([-*_])[ \t]*(?:\1[ \t]*){2,}$/;
export const UNDERLINE = /^(?:=+|-+)[ \t]*$/;
/** `# of guests` is no heading. */
export const HEADING = /^(?!# of )(#{1,6})(?:[ \t]+|$)/;
export const HEADING_END = /(?:^|[ \t])#+[ \t]*$/;
export const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})[ \t]*/;
/** `+ 5` is a line of a sum. */
export const ITEM = /^(?!\+ +[\d\p{Sc}])(?:[-+*]|(\d{1,9})[.)])(?![^ \t])/u;
export const TASK = /^\[([ xX])\][ \t]+/;
export const NOTE = /^\[\^([^\s\]]{1,40})\]:[ \t]*/;
/** `> 100 units` and `>= 5` are no quotations, but `> 1. First` is one. */
export const COMPARISON = /^>(?:=| ?(?!\d+[.)] )[\d\p{Sc}])/u;

/** `42.` alone is an answer, `2024.` a year and `007.` a code. */
export const startsList = (number: string, isEmpty: boolean): boolean => !isEmpty && !/^0\d|\d{4}/.test(number);

/** An item shows the number that was written. Only a repeated `1.`, which leaves the counting to us, is counted. */
export function itemNumber({ start, children }: List, written: number): number {
  return written === 1 && start === 1 ? children.length + 1 : written;
}
