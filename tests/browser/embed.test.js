// The viewer in an iframe, driven by the example of a host page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { native, newVisitor, until } from './harness.js';

const WINDOW = { viewport: { width: 840, height: 540 }, unseen: true };

async function drive(page) {
	const reads = (text) => page.locator('#counts', { hasText: text }).waitFor();
	await reads('Seed 7, tick 0, paused');
	await page.click('#open');
	await reads('Seed 12, tick 0, paused');
	await page.click('#seek');
	const { deer, wolf } = native('--seed', '12', '--size', '24', '--ticks', '900').population;
	await reads(`Seed 12, tick 900, paused: deer ${deer}, wolf ${wolf}`);
	await page.click('#play');
	await reads(/tick (9[1-9]\d|\d{4}):/);
	await page.click('#pause');
	await reads('paused');
}

test('a host page sets the world, plays, pauses, seeks and hears counts', async (t) => {
	const visitor = await newVisitor(t, WINDOW);
	const { page } = visitor;
	await visitor.open('embed.html');
	await drive(page);
	const [, viewer] = page.frames();
	assert.ok((await visitor.screen(viewer)).every(({ text }) => !text.includes('Nothing will be kept')));

	// Only the host is obeyed, and it is told of its mistakes.
	await viewer.evaluate(() => postMessage({ weald: 'open', seed: '99' }, '*'));
	await page.evaluate(() => send({ weald: 'open', world: 'atlantis' }));
	await page.locator('#counts', { hasText: '`world` must be one of' }).waitFor();
	await page.evaluate(() => send({ weald: 'listen' }));
	await page.locator('#counts', { hasText: 'Seed 12' }).waitFor();

	await viewer.locator('#canvas').focus();
	await until('Shift+Tab leaves the viewer', async () => {
		await page.keyboard.press('Shift+Tab');
		return page.evaluate(() => document.activeElement.matches('button'));
	});
});

test('with storage blocked it plays, and says that nothing will be kept', async (t) => {
	// A sandbox has no storage, and no origin either, so the site must allow any to fetch its files.
	const visitor = await newVisitor(t, { ...WINDOW, headers: { 'Access-Control-Allow-Origin': '*' } });
	const { page } = visitor;
	await page.route('**/embed.html', async (route) => {
		const example = await (await fetch(route.request().url())).text();
		await route.fulfill({ contentType: 'text/html', body: example.replace('<iframe', '<iframe sandbox="allow-scripts"') });
	});
	await visitor.open('embed.html');
	await drive(page);
	const [, viewer] = page.frames();
	await assert.rejects(viewer.evaluate(() => localStorage.length));
	await visitor.sees(/Nothing will be kept/, viewer);
});
