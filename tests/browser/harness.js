// Serves dist/web as a plain static host would, and opens it in Chromium.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SCREEN = { width: 1000, height: 600 };

// Drawing in software is slow, and slower still on a busy machine.
const PATIENCE_MS = 240_000;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
// A browser trusts plain HTTP from 127.0.0.1, but not from the same server under this name.
const LOCAL_NETWORK_HOST = 'classroom.test';
const FLAGS = [
	'--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
	'--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
	'--no-proxy-server', `--host-resolver-rules=MAP ${LOCAL_NETWORK_HOST} 127.0.0.1`,
];

/** The `weald` that WEALD names, or else the checkout's, freshly built. */
export function commandLine() {
	if (process.env.WEALD) return process.env.WEALD;
	const build = ['build', '--quiet', '--package', 'weald', '--message-format=json-render-diagnostics'];
	const messages = execFileSync('cargo', build, { cwd: ROOT, encoding: 'utf8' }).trim().split('\n');
	return messages.map((line) => JSON.parse(line).executable).find(Boolean);
}

/** The same address, as another computer on the network would know it. */
export function overLocalNetwork(address) {
	return address.replace('127.0.0.1', LOCAL_NETWORK_HOST);
}

/** Returns what `probe` first gives that is truthy. */
export async function until(what, probe) {
	for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(250)) {
		const found = await probe();
		if (found) return found;
	}
	assert.fail(`gave up waiting until ${what}`);
}

/** A visitor with a browser of their own. The test fails if an error is left in `errors` at its end. */
export async function newVisitor(test, options = {}) {
	// In a subfolder, as on most free hosts.
	const server = createServer(async (request, response) => {
		const file = new URL(request.url, 'http://host').pathname.replace(/^\/weald\//, '') || 'index.html';
		const body = await readFile(join(ROOT, 'dist/web', file)).catch(() => null);
		response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream' });
		response.end(body);
	});
	await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
	const profile = await mkdtemp(join(tmpdir(), 'weald-browser-'));
	const context = await chromium.launchPersistentContext(profile, {
		executablePath: process.env.CHROMIUM, args: FLAGS, viewport: SCREEN, ...options,
	});
	context.setDefaultTimeout(PATIENCE_MS);
	const visitor = new Visitor(context, `http://127.0.0.1:${server.address().port}/weald/`);
	test.after(async () => {
		await context.close();
		server.close();
		await rm(profile, { recursive: true });
		assert.deepEqual(visitor.errors, []);
	});
	return visitor;
}

class Visitor {
	lines = [];
	errors = [];
	alerts = [];

	constructor(context, site) {
		this.context = context;
		this.site = site;
		[this.page] = context.pages();
		context.on('console', (line) => (line.type() === 'error' ? this.errors : this.lines).push(line.text()));
		context.on('weberror', (error) => this.errors.push(String(error.error())));
		context.on('dialog', (dialog) => {
			this.alerts.push(dialog.message());
			dialog.dismiss().catch(() => {});
		});
	}

	async open(query) {
		this.lines.length = 0;
		await this.page.goto(new URL(query, this.site).href);
	}

	/** Copies text in another tab, as from a message. */
	async copyElsewhere(text) {
		const other = await this.context.newPage();
		await other.setContent('<textarea></textarea>');
		await other.locator('textarea').fill(text);
		await other.keyboard.press('ControlOrMeta+a');
		await other.keyboard.press('ControlOrMeta+c');
		await other.close();
		await this.page.bringToFront();
	}

	/** What pasting in another tab gives. */
	async pasteElsewhere() {
		const other = await this.context.newPage();
		await other.setContent('<textarea></textarea>');
		await other.locator('textarea').press('ControlOrMeta+v');
		const text = await other.locator('textarea').inputValue();
		await other.close();
		await this.page.bringToFront();
		return text;
	}

	/** What `json=1` prints after its last frame. */
	async report() {
		const line = await until('the viewer reports', () => {
			assert.deepEqual(this.errors, []);
			return this.lines.find((text) => text.startsWith('{'));
		});
		return JSON.parse(line);
	}

	/** The screen, once the world is drawn, `wanted` holds for it, and it has come to rest. */
	async picture(what, wanted = () => true) {
		await this.page.locator('#cover').waitFor({ state: 'hidden' });
		let last = null;
		return until(what, async () => {
			assert.deepEqual(this.errors, []);
			await this.frames(3);
			const before = last;
			last = PNG.sync.read(await this.page.screenshot({ path: join(ROOT, 'target/xtask/browser.png') }));
			return before && isDetailed(last) && difference(before, last) === 0 && wanted(last) && last;
		});
	}

	async frames(count) {
		for (let frame = 0; frame < count; frame++) {
			await this.page.evaluate(() => new Promise(requestAnimationFrame));
		}
	}
}

/** The share of the screen's middle that differs, once `after` has been moved back by `shift`. */
export function difference(before, after, shift = { x: 0, y: 0 }, reach = 100) {
	const green = (image, x, y) => image.data[(y * image.width + x) * 4 + 1];
	let differing = 0;
	for (let y = before.height / 2 - reach; y < before.height / 2 + reach; y++) {
		for (let x = before.width / 2 - reach; x < before.width / 2 + reach; x++) {
			differing += Math.abs(green(before, x, y) - green(after, x + shift.x, y + shift.y)) > 16;
		}
	}
	return differing / (2 * reach) ** 2;
}

// A loading screen is flat, and looks the same when moved sideways.
function isDetailed(image) {
	return difference(image, image, { x: 37, y: 0 }) > 0.1;
}
