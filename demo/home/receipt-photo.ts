const LINES = [
  ['Flat white', '4.20'],
  ['Croissant', '3.80'],
  ['Total', '$8.00'],
] as const;

/** A picture of a made-up receipt, for a visitor who has no photo at hand. */
export async function receiptPhoto(): Promise<File> {
  const canvas = new OffscreenCanvas(480, 360);
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#b08d68';
  pen.fillRect(0, 0, 480, 360);
  pen.rotate(-0.05);
  pen.fillStyle = '#fdfcf7';
  pen.fillRect(70, 50, 320, 290);
  pen.fillStyle = '#2b2b2b';
  pen.font = '24px monospace';
  pen.fillText('CORNER CAFE', 150, 110);
  LINES.forEach(([item, price], row) => pen.fillText(item.padEnd(13) + price.padStart(5), 100, 180 + 50 * row));
  return new File([await canvas.convertToBlob()], 'receipt.png', { type: 'image/png' });
}
