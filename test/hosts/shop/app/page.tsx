import { redirect } from 'next/navigation';
import { signedInUser } from '@/lib/session';
import { orders } from '@/lib/store';
import { Assistant } from './assistant';
import { OrderSummary } from './order-summary';

export default async function Orders() {
  const user = (await signedInUser()) ?? redirect('/sign-in');
  return (
    <>
      <Assistant userId={user.id} />
      <h1>Hello, {user.name}</h1>
      {orders.map((order) => (
        <OrderSummary key={order.id} output={order} />
      ))}
    </>
  );
}
