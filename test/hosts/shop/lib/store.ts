// Stands in for the shop's database and its payment provider.
import * as z from 'zod';

export const customers = [
  { id: 'cus_1', name: 'Amara Okafor' },
  { id: 'cus_2', name: 'Jonas Weber' },
  { id: 'cus_3', name: 'Mei Tanaka' },
];

export const orders = [
  { id: 'A-1042', customer: 'Jonas Weber', items: ['Desk lamp', 'Two bulbs'], total: 120 },
  { id: 'A-1043', customer: 'Mei Tanaka', items: ['Wool blanket'], total: 85 },
];

export type Order = (typeof orders)[number];

export const refundInput = z.object({
  order: z.string(),
  customer: z.string().refine((id) => customers.some((each) => each.id === id), 'There is no such customer.'),
  amount: z.number().positive().max(500),
});

export function refund({ order, customer, amount }: z.infer<typeof refundInput>, user: string) {
  console.log(`Refunded ${amount} EUR to ${customer} on ${order}, for ${user}`);
  return { status: 'refunded' };
}
