import { Component, CUSTOM_ELEMENTS_SCHEMA, signal } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import 'tool-confirmation';
import type { Outcome } from 'tool-confirmation';
import { catalog, outcomesOf, request } from './refund';

@Component({
  selector: 'app-root',
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <tool-confirmation
      id="refund"
      [request]="request"
      [outcomes]="outcomes()"
      (confirm)="outcomes.set(outcomesOf($event.detail))"
      (cancel)="heard.set($event.detail.requestId + ' ' + $event.detail.cause)"
    />
    <assistant-chat
      endpoint="/api/agent"
      [catalog]="catalog"
      (assistant-status)="heard.set($event.detail.name + ' ' + $event.detail.status)"
    />
    <output>{{ heard() }}</output>
  `,
})
export class App {
  readonly catalog = catalog;
  readonly request = request;
  readonly outcomesOf = outcomesOf;
  readonly outcomes = signal<Outcome[]>([]);
  readonly heard = signal('');
}

void bootstrapApplication(App);
