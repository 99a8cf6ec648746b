import 'tool-confirmation/placeholder.css';
import './shop.css';
import Link from 'next/link';
import type { ReactNode } from 'react';

export const metadata = { title: 'Shop' };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <nav>
          <Link href="/">Orders</Link>
          <Link href="/use-chat">Refunds with useChat</Link>
          <Link href="/sign-in">Change user</Link>
        </nav>
        <main>{children}</main>
        <footer>The assistant is a script, and not a language model.</footer>
      </body>
    </html>
  );
}
