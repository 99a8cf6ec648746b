import { payeeOf } from './payee.js';

/** The bank knows a payee by a short name, which is what its tool gets. */
const SAVED_PAYEES = [
  { value: 'Alice', label: 'Alice Moreau' },
  { value: 'Bob', label: 'Bob Okafor' },
  { value: 'Charlie', label: 'Charlie Lindqvist' },
  { value: 'Gym', label: 'Northside Climbing Club' },
  { value: 'Landlord', label: 'Harbour Street Lettings' },
  { value: 'Power', label: 'Brightwater Energy' },
];

/** The saved payees that fit a search. Where none does, a name can be paid as it is typed. */
export function searchPayees(query: string): typeof SAVED_PAYEES {
  const text = query.toLowerCase();
  const saved = SAVED_PAYEES.filter(({ value, label }) => `${label} ${value}`.toLowerCase().includes(text));
  const name = saved.length ? undefined : payeeOf(query);
  return name ? [{ value: name, label: name }] : saved;
}
