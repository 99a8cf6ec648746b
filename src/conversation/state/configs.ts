import type { JsonObject } from '../../model/json/json.js';
import { copyJson } from '../../model/json/to-json.js';
import { currentValues, type CallState } from './card-state.js';

/** The current arguments of those rows that have any, by key. */
export function configsOf(rows: readonly CallState[], forHost = true): Record<string, JsonObject> {
  return Object.fromEntries(
    rows.flatMap((row) => {
      const { config } = currentValues(row);
      return config ? [[row.call.key, copyJson(config, forHost)]] : [];
    }),
  );
}
