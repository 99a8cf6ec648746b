/** What `review_spending` gives. */
export interface Spending {
  line: string;
  months: { month: string; spent: number }[];
}

export const dollars = (amount: number): string =>
  amount.toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
    minimumFractionDigits: Number.isInteger(amount) ? 0 : 2,
    maximumFractionDigits: 20,
  });

/** Made-up totals for the latest whole months, oldest first. */
export function spendingOver(count: number): Spending {
  const now = new Date();
  const months = Array.from({ length: count }, (_, index) => {
    const date = new Date(now.getFullYear(), now.getMonth() - count + index);
    const month = date.toLocaleDateString('en-US', { month: 'short', year: 'numeric' });
    return { month, spent: 1400 + ((date.getMonth() * 437) % 900) };
  });
  return { line: `Reviewed ${count === 1 ? 'one month' : `${count} months`} and found nothing unusual.`, months };
}
