'use client';
import { useEffect } from 'react';
import { Shop } from '../../shop';

export default function DefinedAfterHydration() {
  useEffect(() => void import('tool-confirmation/jsx'), []);
  return <Shop />;
}
