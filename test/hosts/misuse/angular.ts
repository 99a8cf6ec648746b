import { Component, CUSTOM_ELEMENTS_SCHEMA } from '@angular/core';

// Angular checks a custom element's events and references, but not its property bindings.
@Component({
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <assistant-chat #chat (confirm)="chat.stop()" />
    <assistant-chat (confirm)="chat.halt()" /><!-- wrong -->
    <assistant-chat (assistant-status)="($event.detail.state)" /><!-- wrong -->
    <tool-confirmation (confirm)="($event.detail.toolz)" /><!-- wrong -->
  `,
})
export class Misuse {}
