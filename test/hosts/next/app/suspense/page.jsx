'use client';
import { lazy, Suspense } from 'react';
import 'tool-confirmation/jsx';

// In the browser, this part stays as the server's HTML until the test calls `hydrate()`.
const Shop = lazy(async () => {
  if (typeof window !== 'undefined') await new Promise((resolve) => (window.hydrate = resolve));
  return { default: (await import('../../shop')).Shop };
});

export default function HydratedLate() {
  return (
    <Suspense>
      <Shop />
    </Suspense>
  );
}
