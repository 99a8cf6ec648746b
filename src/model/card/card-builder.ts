import type { AlertBlock, Card, CardField, CardInput, TableBlock, ValueFormat } from './card.js';
import type { Json } from '../json/json.js';

/**
 * Builds a card. Children stand in the order in which they are added.
 *
 * @example
 * new CardUIBuilder()
 *   .title('Refund order {order}')
 *   .addField('Amount', '{amount}', { currency: 'EUR' })
 *   .addAlert('A refund cannot be undone.', { variant: 'warning' })
 *   .build();
 */
export class CardUIBuilder {
  readonly #card: Card = { type: 'card' };
  readonly #children: CardInput[] = [];

  /** Sets the title. */
  title(title: string): this {
    this.#card.title = title;
    return this;
  }

  /** Sets the Markdown under the title. It may be indented, as in a template literal. */
  content(markdown: string): this {
    this.#card.content = markdown;
    return this;
  }

  /** Adds any block, or another builder's card as it is now. */
  addChild(child: CardInput | CardUIBuilder): this {
    this.#children.push('build' in child ? child.build() : child);
    return this;
  }

  /** Adds a labelled value. Fields added one after another line up in one block. */
  addField(field: CardField): this;
  addField(label: string, value: Json | undefined, format?: ValueFormat): this;
  addField(label: string | CardField, value: Json = null, format?: ValueFormat): this {
    const last = this.#children.at(-1);
    const earlier = last && 'fields' in last && this.#children.pop() ? last.fields : [];
    const field = typeof label === 'string' ? { label, value, ...format } : label;
    return this.addChild({ type: 'fields', fields: [...earlier, field] });
  }

  /** Adds Markdown. */
  addText(markdown: string): this {
    return this.addChild({ type: 'text', content: markdown });
  }

  /** Adds a table. `rows` may be a binding, such as `{items}`. */
  addTable(columns: TableBlock['columns'], rows: TableBlock['rows']): this {
    return this.addChild({ type: 'table', columns, rows });
  }

  /** Adds a message that stands out. */
  addAlert(message: string, options?: Pick<AlertBlock, 'variant' | 'title'>): this {
    return this.addChild({ type: 'alert', message, ...options });
  }

  /** Adds text that is shown exactly. */
  addCode(code: string, language?: string): this {
    return this.addChild({ type: 'code', code, ...(language && { language }) });
  }

  /** Adds the lines that differ between two texts. */
  addDiff(before: string, after: string): this {
    return this.addChild({ type: 'diff', before, after });
  }

  /** Adds a picture. */
  addImage(src: string, alt: string): this {
    return this.addChild({ type: 'image', src, alt });
  }

  /** The card as plain JSON. Later calls on the builder leave it as it is. */
  build(): Card {
    return { ...this.#card, ...(this.#children.length > 0 && { children: [...this.#children] }) };
  }
}
