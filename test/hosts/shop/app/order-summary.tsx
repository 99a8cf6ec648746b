import type { Order } from '@/lib/store';

export function OrderSummary({ output: order }: { output: Order }) {
  return (
    <article className="order">
      <header>
        <span>{order.id}</span>
        <span>€{order.total.toFixed(2)}</span>
      </header>
      {order.customer}: {order.items.join(', ')}
    </article>
  );
}
