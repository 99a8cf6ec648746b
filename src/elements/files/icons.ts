import { iconSet } from '../shared/icon-set.js';

const PATHS = {
  clip: 'm19.5 11.5-7.3 7.3a4.6 4.6 0 0 1-6.5-6.5l7.6-7.6a3.1 3.1 0 0 1 4.4 4.4l-7.5 7.5a1.55 1.55 0 0 1-2.2-2.2l6.8-6.8',
  file: 'M14 3.5H8a2 2 0 0 0-2 2v13a2 2 0 0 0 2 2h8a2 2 0 0 0 2-2v-11zm0 0v4h4M9.5 13h5m-5 3.5h3',
  image:
    'M6 4.5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-11a2 2 0 0 1 2-2zM4 16l4.5-4.5L16 19.5m-2-2.3 2.5-2.7L20 18M15.5 9h.01',
  remove: 'm7 7 10 10M17 7 7 17',
};

export const icon = iconSet(PATHS);
