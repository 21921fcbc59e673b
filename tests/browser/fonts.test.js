// Names in other alphabets, in the field that takes them and in the list's headings.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { difference, newVisitor, until } from './harness.js';
import { CODE, DIALOG_SCREEN, press, storedCards } from './worlds.js';

// No font has this private character, so it shows that the viewer reports what it cannot draw.
const UNKNOWN = '\uE123';

/** Renames a world. Returns the fonts that are asked for, then and later. */
async function rename(visitor, name) {
	const { page } = visitor;
	const asked = [];
	page.on('request', (request) => asked.push(...(request.url().match(/(?<=\/fonts\/).*/) ?? [])));
	await visitor.open(`?code=${CODE}&speed=0`);
	await until('the world is kept', () => !page.url().includes('speed'));
	await press(visitor, 'Rename');
	await visitor.copyElsewhere(name);
	await page.keyboard.press('ControlOrMeta+v');
	await visitor.frames(4);
	await page.keyboard.press('Enter');
	await until('it is renamed', async () => (await storedCards(page))[0]?.name === name);
	await visitor.frames(4);
	return asked;
}

const complaints = (visitor) => visitor.lines.filter((line) => /font/.test(line));

test('Latin, Greek and Cyrillic names show with no further download', async (t) => {
	const visitor = await newVisitor(t, { ...DIALOG_SCREEN, unseen: false });
	const asked = await rename(visitor, `Лес Δάσος Rừng Puszczę Ὕλη Ɗaji ${UNKNOWN}`);
	await visitor.picture('the list shows the name');
	assert.deepEqual(complaints(visitor), ['No font has the character U+E123.']);
	assert.deepEqual(asked, []);
});

test('other scripts fetch their own fonts, and a download that fails is tried again', async (t) => {
	const visitor = await newVisitor(t, { ...DIALOG_SCREEN, unseen: false });
	const unavailable = (route) => route.fulfill({ status: 200, body: '<h1>No such page</h1>' });
	await visitor.page.route('**/fonts/han-kana.woff2', unavailable);
	const asked = await rename(visitor, `숲 ป่า 🐺 ${'森'.repeat(20)}`);
	await until('the failure is noted', () => complaints(visitor).length > 0);
	const boxes = await visitor.picture('the name has boxes');

	await visitor.page.unroute('**/fonts/han-kana.woff2');
	await visitor.picture('the boxes are replaced', (now) => difference(boxes, now) > 0.005);
	assert.deepEqual(new Set(asked), new Set(['hangul.woff2', 'thai.woff2', 'emoji.woff2', 'han-kana.woff2']));
	assert.deepEqual(new Set(complaints(visitor)), new Set(['The font fonts/han-kana.woff2 could not be downloaded.']));
});
