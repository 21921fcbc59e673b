// A smoke test in WebKitGTK, which has Safari's engine. Playwright cannot drive it, so this speaks WebDriver.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { isDetailed, native, serveSite, until } from './harness.js';

async function freePort() {
	const listener = createServer().listen(0, '127.0.0.1');
	await once(listener, 'listening');
	const { port } = listener.address();
	await once(listener.close(), 'close');
	return port;
}

/** Returns a function that sends one command of a new session. */
async function openWebKit(t) {
	const port = await freePort();
	const driver = spawn(process.env.WEBKIT_DRIVER ?? 'WebKitWebDriver', [`--port=${port}`], { stdio: 'ignore' });
	let session = null;
	t.after(async () => {
		if (session) await send('DELETE', session);
		driver.kill();
	});
	async function send(method, path, body) {
		const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
		const { value } = await response.json();
		assert.ok(response.ok, `${path}: ${value?.message}`);
		return value;
	}
	await until('the driver listens', () => send('GET', 'status').catch(() => null));
	session = `session/${(await send('POST', 'session', { capabilities: {} })).sessionId}`;
	return (path, body) => send(body ? 'POST' : 'GET', `${session}/${path}`, body);
}

test('WebKit draws the valley, reaches the native hash, and takes a key', async (t) => {
	const { server, site } = await serveSite();
	server.unref();
	const command = await openWebKit(t);
	const run = (script) => command('execute/sync', { script, args: [] });
	const waitFor = (what, script) => until(what, async () => {
		assert.equal(await run('return stopped ? element("status").textContent : lastError'), '');
		return run(script);
	});
	await command('window/rect', { width: 800, height: 600 });

	await command('url', { url: `${site}?world=valley&seed=3&tick=900&frames=2&json=1` });
	await run('window.lines = []; console.log = (line) => lines.push(line)');
	const report = JSON.parse(await waitFor('it reports', 'return lines.find((line) => line.startsWith("{"))'));
	assert.equal(report.hash, native('--world', 'valley', '--seed', '3', '--ticks', '900').hash);
	assert.ok(report.animals_drawn > 0);
	await until('it is drawn', async () => isDetailed(PNG.sync.read(Buffer.from(await command('screenshot'), 'base64'))));

	const actions = [{ type: 'keyDown', value: 'p' }, { type: 'keyUp', value: 'p' }];
	await command('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
	await waitFor('the preferences open', 'weald.readScreen(); return weald.screen.includes("Less motion")');
});
