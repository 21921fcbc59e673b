// Prints what a tick of the default world costs in the browser and natively, in processor time.
// After `cargo xtask test browser`: CHROMIUM=$(command -v chromium) node tests/browser/speed.js

import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT, newVisitor } from './harness.js';

// The difference between a long run and a short one leaves out the start.
const [SHORT, LONG] = [10_800, 75_600];

async function microsecondsPerTick(seconds) {
	const short = await seconds(SHORT);
	return Math.round((1e6 * ((await seconds(LONG)) - short)) / (LONG - SHORT));
}

async function inBrowser(t, tick) {
	const visitor = await newVisitor(t, { viewport: { width: 320, height: 240 } });
	const tools = await visitor.context.newCDPSession(visitor.page);
	await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
	await visitor.open(`?seed=1&tick=${tick}&frames=1&json=1`);
	await visitor.report();
	const { metrics } = await tools.send('Performance.getMetrics');
	await visitor.page.close();
	return metrics.find(({ name }) => name === 'ThreadTime').value;
}

function natively(tick) {
	const timed = `TIMEFORMAT=%U; { time target/debug/weald run --seed 1 --ticks ${tick} &>/dev/null; } 2>&1`;
	return Number(execFileSync('bash', ['-c', timed], { cwd: ROOT, encoding: 'utf8' }));
}

test('speed', async (t) => {
	t.diagnostic(`native: ${await microsecondsPerTick(natively)} µs a tick`);
	t.diagnostic(`browser: ${await microsecondsPerTick((tick) => inBrowser(t, tick))} µs a tick`);
});
