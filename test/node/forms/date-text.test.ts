import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fitsDateControl, joinDateTime, splitDateTime } from '../../../src/forms/date-text.js';

describe('dates', () => {
  it('keeps from the date control what it would change', () => {
    for (const text of ['2030-01-31T10:00:00.123Z', '2016-12-31T23:59:60Z', '2030-01-31t10:00:00z', '2030-01-31']) {
      assert.equal(fitsDateControl('date-time', text), false, text);
    }
    for (const text of ['2030-02-30', '0000-01-01', '0001-01-01', 'tomorrow'])
      assert.equal(fitsDateControl('date', text), false, text);
  });

  for (const text of [
    '2030-01-31T10:30:07.000+05:30',
    '2030-01-31T10:30:00Z',
    '2030-01-31T10:30:00',
    '2030-01-31T10:30',
    '2030-01-31 10:30:00',
    '2030-01-31T10:30:00-0800',
  ]) {
    it(`keeps the style of ${text} when its day is edited`, () => {
      assert.equal(fitsDateControl('date-time', text), true);
      // The control leaves out seconds that are zero.
      const edited = splitDateTime(text)
        .local.replace('-31', '-30')
        .replace(/:30:00$/, ':30');
      assert.equal(joinDateTime(edited, text), text.replace('-31', '-30'));
    });
  }

  it('keeps seconds that are typed into a time that had none', () => {
    assert.equal(joinDateTime('2030-01-31T10:30:05', '2030-01-31T10:30Z'), '2030-01-31T10:30:05Z');
  });

  it('gives a new time the offset that the person’s zone has on that day', () => {
    process.env.TZ = 'America/St_Johns';
    assert.equal(joinDateTime('2030-01-31T10:00'), '2030-01-31T10:00:00-03:30');
    assert.equal(joinDateTime('2030-07-31T10:00:05'), '2030-07-31T10:00:05-02:30');
  });
});
