// The web export, served by a real `weald serve` and joined to its world.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, commandLine, newVisitor, overLocalNetwork, until } from './harness.js';

const WORLD = ['--seed', '7', '--size', '32'];

/** Call it after `newVisitor`, so that the browser closes first. */
async function serve(t) {
	const [weald, folder] = [commandLine(), await mkdtemp(join(tmpdir(), 'weald-served-'))];
	const options = ['--store', join(folder, 'world.db'), '--listen', '0', '--web', join(ROOT, 'dist/web')];
	const server = spawn(weald, ['serve', ...options, ...WORLD], { stdio: ['ignore', 'pipe', 'inherit'] });
	t.after(async () => {
		// It writes its last tick to the store as it stops.
		await Promise.all([once(server, 'exit'), server.kill()]);
		await rm(folder, { recursive: true });
	});
	const site = String(await once(server.stdout, 'data')).trim().split(' ').pop();
	const run = (...more) => JSON.parse(execFileSync(weald, ['run', '--json', ...WORLD, ...more], { encoding: 'utf8' }));
	return {
		site,
		run,
		viewers: async () => (await (await fetch(`${site}health`)).json()).viewers,
		/** Each animal's place in the same world, run natively: at `tick`, and then at each of those `before` it. */
		async places(tick, before) {
			const [save, trace] = [join(folder, 'then.weald'), join(folder, 'trace.csv')];
			run('--ticks', String(tick - before), '--save', save);
			run('--load', save, '--ticks', String(before), '--trace', trace);
			const ticks = Array.from({ length: before + 1 }, () => new Map());
			for (const row of (await readFile(trace, 'utf8')).trim().split('\n').slice(1)) {
				const [then, id, , x, y] = row.split(',').map(Number);
				ticks[tick - then].set(id, [x, y]);
			}
			return ticks;
		},
	};
}

for (const mode of ['follow', 'frames']) {
	test(`the page joins its server in ${mode} mode, and shows the same animals`, async (t) => {
		const visitor = await newVisitor(t, { viewport: { width: 640, height: 400 } });
		const server = await serve(t);
		const engine = visitor.page.waitForResponse('**/index.side.wasm');
		await visitor.open(`${server.site}?mode=${mode}&frames=40&zoom=0&json=1`);
		assert.equal((await engine).headers()['content-encoding'], 'gzip');

		const { connection, shown, ...report } = await visitor.report();
		assert.deepEqual([connection.state, connection.mode, connection.desyncs], ['live', mode, 0]);
		assert.ok(connection.frames > 0 && connection.round_trip_ms >= 0);
		assert.equal(report.hash, mode === 'follow' ? server.run('--ticks', String(report.tick)).hash : '');

		// A slow page is sent few frames. It shows the animals of the last one, and guesses at their way from there.
		const [tick, ids] = [Math.floor(shown.time), shown.animals.map(([id]) => id).join()];
		const [gap, usual, worst] = mode === 'follow' ? [0, 0.1, 0.3] : [Math.min(tick, 150), 0.15, 2];
		const recent = await server.places(tick, gap);
		assert.ok(recent.some((alive) => [...alive.keys()].join() === ids), `at tick ${tick} it shows others: ${ids}`);
		assert.ok(report.animals_drawn > 20 && report.animals_drawn === shown.animals.length);
		const [places] = recent;
		const errors = shown.animals.filter(([id]) => places.has(id))
			.map(([id, x, y]) => Math.hypot(x - places.get(id)[0], y - places.get(id)[1])).sort((a, b) => a - b);
		t.diagnostic(`tick ${tick}: ${errors.length} animals, at most ${errors.at(-1).toFixed(2)} tiles astray`);
		assert.ok(errors[errors.length >> 1] < usual && errors.at(-1) < worst, `they are astray: ${errors}`);
	});
}

test('a classroom joins over plain HTTP', async (t) => {
	const visitor = await newVisitor(t, { viewport: { width: 640, height: 400 } });
	const server = await serve(t);
	await visitor.open(`${overLocalNetwork(server.site)}?frames=40&zoom=0&json=1`);
	assert.equal(await visitor.page.evaluate(() => isSecureContext), false);
	const report = await visitor.report();
	assert.equal(report.connection.state, 'live');
	assert.ok(report.animals_drawn > 0);
});

test('a hidden page hangs up, and joins again when it is shown', async (t) => {
	const visitor = await newVisitor(t, { viewport: { width: 640, height: 400 } });
	const server = await serve(t);
	const followers = (count) => until(`${count} follow`, async () => (await server.viewers()).follow === count);
	await visitor.open(server.site);
	await followers(1);

	// A headless browser hides no tab, so this does what one would: no more frames, and an event.
	const setHidden = (hidden) => visitor.page.evaluate((hidden) => {
		window.held ??= { request: window.requestAnimationFrame, callbacks: [] };
		window.requestAnimationFrame = hidden ? (callback) => held.callbacks.push(callback) : held.request;
		if (!hidden) held.callbacks.splice(0).forEach((callback) => requestAnimationFrame(callback));
		Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
		document.dispatchEvent(new Event('visibilitychange'));
	}, hidden);
	await setHidden(true);
	await followers(0);
	await setHidden(false);
	await followers(1);
	await visitor.frames(10);
	assert.equal((await server.viewers()).follow, 1);
});
