/** Red, green and blue, from 0 to 255. */
export type Colour = readonly number[];

/** WCAG's least contrast for text. */
const READABLE = 4.5;
const BLACK: Colour = [0, 0, 0];
const WHITE: Colour = [255, 255, 255];

let canvas: CanvasRenderingContext2D | undefined;

/** What layers of CSS colours give, from the bottom up. A canvas reads every notation, and blends what is translucent. */
export function painted(...layers: string[]): Colour {
  canvas ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  for (const layer of ['#fff', ...layers]) {
    canvas.fillStyle = layer;
    canvas.fillRect(0, 0, 1, 1);
  }
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

export const cssOf = (colour: Colour): string => `rgb(${colour.join(' ')})`;

function luminance(colour: Colour): number {
  const [red, green, blue] = colour.map((channel) =>
    channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
}

function contrast(a: Colour, b: Colour): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

export const isReadable = (text: Colour, backgrounds: Colour[]): boolean =>
  backgrounds.every((background) => contrast(text, background) >= READABLE);

export const isDark = (colour: Colour): boolean => contrast(colour, WHITE) > contrast(colour, BLACK);

/** Black or white, whichever can be read on a background. One of them always can. */
export const opposite = (background: Colour): Colour => (isDark(background) ? WHITE : BLACK);

export const mix = (from: Colour, to: Colour, share: number): Colour =>
  from.map((channel, index) => Math.round(channel + (to[index]! - channel) * share));

/** The nearest shade of a colour that can be read on these backgrounds. The first says which way to go. */
export function readableShade(colour: Colour, backgrounds: Colour[]): Colour {
  const limit = opposite(backgrounds[0]!);
  const shades = Array.from({ length: 20 }, (_, step) => mix(colour, limit, step / 20));
  return shades.find((shade) => isReadable(shade, backgrounds)) ?? limit;
}
