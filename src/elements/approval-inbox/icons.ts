import { css } from 'lit';
import { iconSet } from '../shared/icon-set.js';

const PATHS = {
  refresh: 'M18.5 13a6.5 6.5 0 1 1-1.6-5.3L19 10m0-4.5V10h-4.5',
  cross: 'm7.5 7.5 9 9m0-9-9 9',
  back: 'M9.5 6 6 9.5 9.5 13M6 9.5h8a4.25 4.25 0 0 1 0 8.5h-3',
  clock: 'M12 8.5V12l2.5 1.5M19 12a7 7 0 1 1-14 0 7 7 0 0 1 14 0',
  tick: 'm6 12.5 4 4 8-9',
  lock: 'M8.5 11V8.5a3.5 3.5 0 0 1 7 0V11m-9 0h11v8h-11z',
  alert: 'M12 6.5v7m0 3.9v.1',
  tray: 'M4.5 13 7 6h10l2.5 7v5h-15zm0 0H9l1 2h4l1-2h4.5',
};

export type IconName = keyof typeof PATHS;

export const icon = iconSet(PATHS);

export const iconStyles = css`
  .icon {
    width: 20px;
    height: 20px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
`;
