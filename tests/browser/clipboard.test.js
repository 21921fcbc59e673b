// Copying and pasting, with no leave to read the clipboard.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IS_FIREFOX, newVisitor, overLocalNetwork, until } from './harness.js';
import { CODE, DIALOG_SCREEN, press, storedCards } from './worlds.js';

// Seed 7.
const OTHER_CODE = '0010-3007-ZVY2';

for (const [where, address] of [['a trusted host', String], ['a local network', overLocalNetwork]]) {
	test(`on ${where}, the first paste gives what was copied last, and not Weald's own link`, async (t) => {
		const visitor = await newVisitor(t, DIALOG_SCREEN);
		const { page } = visitor;
		await visitor.open(`${address(visitor.site)}?code=${CODE}&speed=0`);
		await until('the world is kept', () => !page.url().includes('speed'));
		assert.equal(await page.evaluate(() => isSecureContext), address === String);
		await press(visitor, 'Copy link');
		assert.equal(await visitor.pasteElsewhere(), page.url());
		await page.keyboard.press('Escape');

		await visitor.copyElsewhere(`${OTHER_CODE}\n`);
		await press(visitor, 'Enter a code');
		await page.keyboard.press('ControlOrMeta+v');
		await page.keyboard.press('Enter');
		const cards = await until('a second world is kept', async () => {
			const stored = await storedCards(page);
			return stored.length === 2 && stored;
		});
		// A world's code names the rules that it was founded under, so only its seed and size are compared.
		assert.deepEqual(cards.map((card) => card.code.slice(5, 9)), [CODE.slice(5, 9), OTHER_CODE.slice(5, 9)]);
		assert.deepEqual(visitor.alerts, []);
	});
}

test('a paste replaces the selection, goes in at the caret, and keeps to the length of the field', async (t) => {
	const visitor = await newVisitor(t, DIALOG_SCREEN);
	const { page } = visitor;
	await visitor.open(`?code=${CODE}&speed=0`);
	await until('the world is kept', () => !page.url().includes('speed'));
	await press(visitor, 'Rename');
	await visitor.copyElsewhere('<>');
	// Firefox pastes with Shift+Insert only in a field of its own.
	await page.keyboard.press(IS_FIREFOX ? 'ControlOrMeta+v' : 'Shift+Insert');
	await page.keyboard.press('ArrowLeft');
	await visitor.copyElsewhere('x'.repeat(100));
	await page.keyboard.press('ControlOrMeta+v');
	await page.keyboard.press('Enter');
	const name = await until('it is renamed', async () => (await storedCards(page))[0]?.name.match(/.*[<>].*/)?.[0]);
	assert.equal(name, `<${'x'.repeat(38)}>`);
});
