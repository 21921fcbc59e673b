// Serves dist/web as a plain static host would, and opens it in Chromium, or in Firefox if BROWSER_ENGINE says so.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';
import { PNG } from 'pngjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SCREEN = { width: 1000, height: 600 };
export const IS_FIREFOX = process.env.BROWSER_ENGINE === 'firefox';

// Drawing in software is slow, and slower still on a busy machine.
const PATIENCE_MS = Number(process.env.PATIENCE_SECONDS ?? 240) * 1000;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
// A browser trusts plain HTTP from 127.0.0.1, but not from the same server under this name.
const LOCAL_NETWORK_HOST = 'classroom.test';
const FLAGS = [
	'--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
	'--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
	'--no-proxy-server', `--host-resolver-rules=MAP ${LOCAL_NETWORK_HOST} 127.0.0.1`,
];

const FIREFOX_PREFERENCES = {
	'network.dns.localDomains': LOCAL_NETWORK_HOST, 'network.proxy.type': 0, 'dom.security.https_first': false,
	'webgl.force-enabled': true, 'services.settings.server': 'data:,#remote-settings-dummy/v1',
	'app.normandy.enabled': false, 'app.shield.optoutstudies.enabled': false,
};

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

/** What `weald run --json` reports. */
export function native(...options) {
	const printed = execFileSync(commandLine(), ['run', '--json', ...options], { encoding: 'utf8' });
	return JSON.parse(printed.trim().split('\n').pop());
}

/** Serves the export in a subfolder, as most free hosts do, with the example of a host page beside it. */
export async function serveSite(headers = {}) {
	const served = new Set();
	const server = createServer(async (request, response) => {
		const file = new URL(request.url, 'http://host').pathname.replace(/^\/weald\//, '') || 'index.html';
		if (file === '/favicon.ico') return response.writeHead(204).end();
		const folder = file === 'embed.html' ? 'examples/embed' : 'dist/web';
		const body = await readFile(join(ROOT, folder, file)).catch(() => null);
		if (body) served.add(file);
		const type = TYPES[extname(file)] ?? 'application/octet-stream';
		response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...headers }).end(body);
	});
	await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
	return { server, served, site: `http://127.0.0.1:${server.address().port}/weald/` };
}

function launch(profile, options) {
	if (!IS_FIREFOX) {
		return chromium.launchPersistentContext(profile, { executablePath: process.env.CHROMIUM, args: FLAGS, ...options });
	}
	// This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright 1.66 needs a newer one than Debian's.
	return firefox.launchPersistentContext(profile, {
		channel: 'moz-firefox', executablePath: process.env.FIREFOX, firefoxUserPrefs: FIREFOX_PREFERENCES, ...options,
	});
}

function skipDrawing() {
	for (const call of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
		WebGL2RenderingContext.prototype[call] = () => {};
	}
}

/**
 * A visitor with a browser of their own. The test fails if an error is left in `errors` at its end.
 * Drawing in software takes most of the time, so a test that looks at no picture can say `unseen`.
 */
export async function newVisitor(test, { headers, unseen, ...options } = {}) {
	const { server, served, site } = await serveSite(headers);
	// Or a browser that fails to start would leave the test waiting for ever.
	server.unref();
	const profile = await mkdtemp(join(tmpdir(), 'weald-browser-'));
	const context = await launch(profile, { viewport: SCREEN, ...options });
	if (unseen) await context.addInitScript(skipDrawing);
	context.setDefaultTimeout(PATIENCE_MS);
	const visitor = new Visitor(context, site, served);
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

	constructor(context, site, served) {
		this.served = served;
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
		const earlier = this.errors.length;
		await this.page.goto(new URL(query, this.site).href);
		// Firefox reports whatever the last page was still fetching as it went.
		this.errors = this.errors.filter((error, index) => index < earlier || !error.startsWith('AbortError'));
	}

	/** The viewer's labels and buttons that are on show, the topmost last. */
	async screen(frame = this.page) {
		return JSON.parse(await frame.evaluate(() => (window.weald?.readScreen?.(), window.weald?.screen ?? '[]')));
	}

	/** Waits for a label or a button whose text matches. */
	sees(pattern, frame = this.page) {
		return until(`it shows ${pattern}`, async () => {
			assert.deepEqual(this.errors, []);
			return (await this.screen(frame)).findLast(({ text }) => pattern.test(text));
		});
	}

	/** Clicks, or taps, the button whose text begins with `title`, once that has stopped moving. */
	async press(title, byTouch = false) {
		let last = null;
		const { x, y } = await until(`there is a button "${title}"`, async () => {
			assert.deepEqual(this.errors, []);
			await this.frames(2);
			const before = last;
			last = (await this.screen()).findLast(({ text, button }) => button && text.startsWith(title));
			return last && before?.x === last.x && before.y === last.y && last;
		});
		const { width, height } = this.page.viewportSize();
		await (byTouch ? this.page.touchscreen.tap(x * width, y * height) : this.page.mouse.click(x * width, y * height));
		await this.frames(3);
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
	for (let y = (before.height >> 1) - reach; y < before.height / 2 + reach; y++) {
		for (let x = (before.width >> 1) - reach; x < before.width / 2 + reach; x++) {
			differing += Math.abs(green(before, x, y) - green(after, x + shift.x, y + shift.y)) > 16;
		}
	}
	return differing / (2 * reach) ** 2;
}

// A loading screen is flat, and looks the same when moved sideways.
export function isDetailed(image) {
	return difference(image, image, { x: 37, y: 0 }) > 0.1;
}
