import { decisions } from './decisions.js';
import { reloads } from './reloads.js';
import { replays } from './replays.js';

export const SCENARIOS = { ...decisions, ...reloads, ...replays };
