// The browser takes the WebGL context away, as phones do.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { difference, newVisitor, until } from './harness.js';
import { CODE, keptTick } from './worlds.js';

const SMALL = { viewport: { width: 640, height: 400 } };

const opened = (page) => page.waitForFunction(() => typeof askForHandover === 'function');
const lose = (page) => page.evaluate(() => {
	document.getElementById('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
});

/** The page may be gone before it can answer `cause`. */
function reloadedBy(page, cause) {
	const loaded = page.waitForEvent('domcontentloaded');
	return Promise.all([loaded, cause().catch((error) => assert.match(error.message, /context was destroyed/))]);
}

/** Returns what the page handed over. */
async function loseAndReload(page) {
	// Firefox restores the history entry only after a script like this one has run.
	await page.addInitScript(() => addEventListener('DOMContentLoaded', () => (window.handedOver = history.state?.handover)));
	await reloadedBy(page, () => lose(page));
	await opened(page);
	return page.evaluate(() => handedOver);
}

const WORLDS = {
	'a kept world': `?code=${CODE}&tick=1000&speed=0`,
	'a visited world with its own settings': '?seed=7&size=32&set=grass.growth=6&tick=1000&speed=0',
	'a scenario': '?scenario=water-out-of-spiral/deer/2&tick=30&speed=0',
	'a globe': '?size=48&set=map.torus=true&tick=1000&speed=0',
};

for (const [world, query] of Object.entries(WORLDS)) {
	test(`${world} comes back at the same moment and place`, async (t) => {
		const visitor = await newVisitor(t, SMALL);
		const { page } = visitor;
		await visitor.open(query);
		await opened(page);
		// Away from the tick and the view that the address names.
		await page.keyboard.press('[');
		await page.keyboard.press('h');
		await page.mouse.move(400, 150);
		await page.mouse.wheel(0, -200);
		await visitor.frames(20);
		const before = await visitor.picture('the view has settled');

		const first = await loseAndReload(page);
		assert.equal(first.moment.tick, query.includes('scenario') ? 0 : 100);
		await visitor.picture('the same picture is back', (now) => difference(before, now) < 0.02);
		const second = await loseAndReload(page);
		assert.deepEqual([second.moment.tick, second.options, second.save], [first.moment.tick, first.options, first.save]);
		assert.deepEqual(visitor.alerts, []);
	});
}

test('a running world runs on, once its hidden page is shown again', async (t) => {
	const visitor = await newVisitor(t, SMALL);
	const { page } = visitor;
	const setHidden = (hidden) => page.evaluate((value) => {
		Object.defineProperty(document, 'hidden', { value, configurable: true });
		document.dispatchEvent(new Event('visibilitychange'));
	}, hidden);
	await visitor.open(`?code=${CODE}&tick=1000&speed=4`);
	await opened(page);
	await setHidden(true);
	await lose(page);
	const { tick } = await until('it is handed over', () => page.evaluate(() => history.state?.handover.moment));
	await visitor.frames(5);
	assert.equal(await keptTick(page), String(tick));

	await reloadedBy(page, () => setHidden(false));
	await opened(page);
	await until('it runs on', async () => Number(await keptTick(page)) > tick);
	const { moment } = await loseAndReload(page);
	assert.deepEqual([moment.paused, moment.speed], [false, '4.0']);
});

test('a page that keeps losing its context stops reloading, and says what to do', async (t) => {
	const visitor = await newVisitor(t, SMALL);
	const { page } = visitor;
	await visitor.open('?size=24&speed=0');
	await opened(page);
	await page.evaluate(() => losses.push(...Array(MOST_LOSSES_A_MINUTE).fill(Infinity)));
	await lose(page);
	await page.getByText('keeps taking its graphics away').waitFor();
});
