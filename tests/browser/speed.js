// Prints what a tick costs in Chromium and natively, in processor time. WORLD names a world other than the forest.
// After `cargo xtask test browser`: CHROMIUM=$(command -v chromium) node tests/browser/speed.js

import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { commandLine, newVisitor } from './harness.js';

const WORLD = process.env.WORLD ?? 'forest';
const TICKS_A_SECOND = 15;
// The difference between a long run and a short one leaves out the start.
const [SHORT, LONG] = [10_800, 75_600];

async function microsecondsPerTick(seconds) {
	const short = await seconds(SHORT);
	return Math.round((1e6 * ((await seconds(LONG)) - short)) / (LONG - SHORT));
}

async function inBrowser(t, tick) {
	const visitor = await newVisitor(t, { viewport: { width: 320, height: 240 }, unseen: true });
	const tools = await visitor.context.newCDPSession(visitor.page);
	await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
	await visitor.open(`?world=${WORLD}&seed=1&tick=${tick}&frames=1&json=1`);
	t.diagnostic(`tick ${tick}: ${JSON.stringify((await visitor.report()).population)}`);
	const { metrics } = await tools.send('Performance.getMetrics');
	await visitor.page.close();
	return metrics.find(({ name }) => name === 'ThreadTime').value;
}

function natively(tick) {
	const run = [commandLine(), 'run', '--world', WORLD, '--seed', '1', '--ticks', String(tick)];
	return Number(execFileSync('bash', ['-c', 'TIMEFORMAT=%U; { time "$@" &>/dev/null; } 2>&1', 'bash', ...run]));
}

test('speed', async (t) => {
	t.diagnostic(`native: ${await microsecondsPerTick(natively)} µs a tick`);
	const cost = await microsecondsPerTick((tick) => inBrowser(t, tick));
	const share = (10 * TICKS_A_SECOND * cost) / 1e4;
	t.diagnostic(`browser: ${cost} µs a tick, which at 10 times normal speed is ${share.toFixed(1)}% of a core`);
});
