// Phones and other keyboards.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IS_FIREFOX, newVisitor, until } from './harness.js';

const PAUSED = '?seed=7&size=24&tick=1000&speed=0';

test('a phone gets its own layout, either way up', async (t) => {
	const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: !IS_FIREFOX };
	const visitor = await newVisitor(t, { ...phone, unseen: true });
	const tap = (title) => visitor.press(title, phone.hasTouch);
	await visitor.open(PAUSED);
	await tap('Wolf');
	await visitor.sees(/^Hunger/);
	const [pause, slower] = [await visitor.sees(/^Play$/), await visitor.sees(/^Slower/)];
	assert.equal(Math.round((slower.x - pause.x) * 390), 44);
	assert.ok((await visitor.screen()).every(({ text }) => !text.includes('F1')));

	await visitor.page.setViewportSize({ width: 844, height: 390 });
	await until('the inspector is on the right', async () => (await visitor.sees(/^Hunger/)).x > 0.5);
	await tap('Menu');
	await tap('Preferences');
	await visitor.sees(/^Volume/);
});

test('keys work on Cyrillic and AZERTY keyboards', async (t) => {
	const visitor = await newVisitor(t, { viewport: { width: 960, height: 540 }, unseen: true });
	const type = (key) => visitor.page.locator('#canvas').evaluate((canvas, key) => {
		for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, key));
	}, key);
	await visitor.open(PAUSED);
	await visitor.sees(/^May$/);
	await type({ key: 'с', code: 'KeyC' });
	await visitor.sees(/^Cycle$/);
	await type({ key: '[', code: 'Digit5', ctrlKey: true, altKey: true });
	await visitor.sees(/^April$/);
	await type({ key: 'ъ', code: 'BracketRight' });
	await visitor.sees(/^May$/);
	await type({ key: '&', code: 'Digit1' });
	await visitor.sees(/^Pause$/);
});
