'use client';
import 'tool-confirmation/jsx';
import { Shop } from '../../shop';

export default function Page() {
  return <Shop />;
}
