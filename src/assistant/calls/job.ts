import type { LocalizedText } from '../../model/localized-text.js';
import type { Cleared } from '../tools/checks.js';
import type { CallRecord } from './ledger.js';

/** A call of a batch. With `claim`, this exchange has claimed it and must see it through. */
export interface Job {
  record: CallRecord;
  claim?: Cleared;
  /** Something to add to its outcome. */
  remark?: LocalizedText;
  /** The person's answer is not the one on record, which came first. */
  overruled?: boolean;
  /** Its end was reported in an earlier exchange. */
  quiet?: boolean;
  /** If it waits, this exchange made it so, and the person has not yet been asked. */
  unasked?: boolean;
}
