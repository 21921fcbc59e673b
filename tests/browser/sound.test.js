// What reaches the browser's loudspeaker.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { newVisitor, until } from './harness.js';
import { storedPreferences } from './worlds.js';

/** Puts a meter before the loudspeaker, and counts the sounds that are started. */
function installMeter() {
	window.started = 0;
	const { start } = AudioBufferSourceNode.prototype;
	AudioBufferSourceNode.prototype.start = function (...options) {
		window.started++;
		return start.apply(this, options);
	};
	const { connect } = AudioNode.prototype;
	AudioNode.prototype.connect = function (target, ...more) {
		if (target instanceof AudioDestinationNode) {
			window.meter ??= new AnalyserNode(this.context, { fftSize: 8192 });
			connect.call(this, window.meter);
		}
		return connect.call(this, target, ...more);
	};
}

const peak = (page) => page.evaluate(() => {
	const samples = new Float32Array(meter.fftSize);
	meter.getFloatTimeDomainData(samples);
	return Math.max(...samples.map(Math.abs));
});

/** Firefox plays nothing without one. Call it after a gesture. */
const hasLoudspeaker = (page) => page.evaluate(() => Promise.race([
	new AudioContext().resume().then(() => true),
	new Promise((resolve) => setTimeout(resolve, 15_000, false)),
]));

test('sound starts on the first gesture, has no gaps, and stays muted after a reload', async (t) => {
	const visitor = await newVisitor(t, { viewport: { width: 400, height: 320 }, unseen: true });
	const { page } = visitor;
	await page.addInitScript(installMeter);
	await visitor.open('?seed=7&size=24');
	await visitor.sees(/^Deer/);
	await sleep(2000);
	assert.equal(await page.evaluate(() => started), 0);

	await page.keyboard.press('1');
	if (!(await hasLoudspeaker(page))) return t.skip('this browser finds no sound device');
	await until('it is heard', async () => (await peak(page)) > 0.01);
	// For longer than the wind's file lasts.
	const peaks = [];
	for (const end = Date.now() + 12_000; Date.now() < end; await sleep(100)) peaks.push(await peak(page));
	t.diagnostic(`peaks from ${Math.min(...peaks).toFixed(3)} to ${Math.max(...peaks).toFixed(3)}`);
	assert.ok(Math.min(...peaks) > 0.003 && Math.max(...peaks) < 0.9);

	await visitor.press('Turn sound off');
	await until('it is silent', async () => (await peak(page)) === 0);
	await until('that is stored', async () => (await storedPreferences(page))?.muted);
	await page.reload();
	await visitor.sees(/Turn sound on/);
	await page.keyboard.press('1');
	await sleep(2000);
	assert.equal(await page.evaluate(() => started), 0);
});
