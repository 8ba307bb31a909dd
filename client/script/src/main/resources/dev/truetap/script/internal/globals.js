// Sets up Maestro's globals, and returns the function that runs one script.
//
// host(call, text) asks the parent process, which records every answer that could differ another
// time. fake(method, ...arguments) calls Datafaker. evaluate(source) runs a script.
(function (host, fake, evaluate) {
  const { parse, stringify } = JSON;
  const RealDate = Date;

  // These last for one script.
  let variables, generator, clock;

  function variable(name) {
    if (!variables.has(name)) variables.set(name, host('variable', name) ?? undefined);
    return variables.get(name);
  }

  // A script may wait by reading the clock in a loop. So that the record stays small, a reading is
  // used again, once for every 100 that the script has made. That prolongs a wait by about 1%.
  function now() {
    if (clock.reuses-- <= 0) {
      clock.value = Number(host('clock', ''));
      clock.reuses = Math.floor(clock.readings / 100);
    }
    clock.readings++;
    return clock.value;
  }

  RealDate.now = now;
  RealDate.prototype.constructor = globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, given, type) => Reflect.construct(target, given.length ? given : [now()], type),
  });

  // A format without a date reads the clock too.
  const formats = Intl.DateTimeFormat.prototype;
  const realFormat = Object.getOwnPropertyDescriptor(formats, 'format').get;
  const realParts = formats.formatToParts;
  Object.defineProperty(formats, 'format', {
    get() {
      return (date = now()) => realFormat.call(this)(date);
    },
  });
  formats.formatToParts = function (date = now()) {
    return realParts.call(this, date);
  };

  // Marsaglia's xorshift128. Only its seed is recorded, however many numbers a script draws.
  function nextBits() {
    generator ??= host('seed', '').match(/.{8}/g).map((word) => parseInt(word, 16));
    const first = generator.shift();
    const mixed = first ^ (first << 11);
    const last = generator[2];
    generator.push(last ^ (last >>> 19) ^ mixed ^ (mixed >>> 8));
    return generator[3] >>> 0;
  }

  Math.random = () => ((nextBits() >>> 5) * 2 ** 26 + (nextBits() >>> 6)) / 2 ** 53;

  function fakeValue(call, name, given) {
    try {
      return call(name, ...given);
    } catch (e) {
      throw new TypeError(`faker cannot give ${name}: ${e.message}`);
    }
  }

  function provider(call) {
    const method = (name) => (...given) => {
      const result = fakeValue(call, name, given);
      if (typeof result === 'function') return provider(result);
      return parse(host('faker', stringify(Array.isArray(result) ? Array.from(result) : result ?? null)));
    };
    return new Proxy({}, {
      get: (plain, name) => (typeof name !== 'string' || name in plain ? plain[name] : method(name)),
    });
  }

  function formPart([name, value]) {
    if (value?.filePath == null) return { name, value: String(value) };
    const mediaType = value.mediaType == null ? null : String(value.mediaType);
    return { name, filePath: String(value.filePath), mediaType };
  }

  // The request took effect. The script goes on for as long as it does not look at the reply.
  function lostReply(call) {
    const look = { enumerable: true, get: () => host('lostReply', String(call)) };
    return Object.defineProperties({}, { ok: look, status: look, body: look, headers: look });
  }

  function send(method, url, options) {
    const { headers, body, multipartForm } = options ?? {};
    if (body != null && typeof body !== 'string' && multipartForm == null) {
      throw new TypeError('The body of a request must be a string; use JSON.stringify');
    }
    const result = parse(host('http', stringify({
      method: String(method).toUpperCase(),
      url: String(url),
      headers: Object.fromEntries(Object.entries(headers ?? {}).map(([k, v]) => [k, String(v)])),
      body: multipartForm == null ? body : null,
      form: multipartForm == null ? null : Object.entries(multipartForm).map(formPart),
    })));
    clock.reuses = 0;
    if (result.type === 'failed') throw new Error(result.message);
    if (result.type === 'lost') return lostReply(result.call);
    const ok = result.status >= 200 && result.status < 300;
    return { ok, status: result.status, body: result.body, headers: result.headers };
  }

  // The engine's own message quotes the text, which is often a reply.
  JSON.parse = (text, reviver) => {
    try {
      return parse(text, reviver);
    } catch (e) {
      if (!(e instanceof SyntaxError)) throw e;
      throw new SyntaxError(`The text is not valid JSON (${String(text).length} characters)`);
    }
  };

  // What these give would differ in a resume, or they reach outside.
  for (const name of ['load', 'loadWithNewGlobal', 'Graal', 'Temporal', 'performance', 'crypto']) {
    delete globalThis[name];
  }

  Object.assign(globalThis, {
    output: {},
    maestro: {
      platform: 'ios',
      get copiedText() {
        return variable('maestro.copiedText');
      },
    },
    http: {
      get: (url, options) => send('GET', url, options),
      post: (url, options) => send('POST', url, options),
      put: (url, options) => send('PUT', url, options),
      delete: (url, options) => send('DELETE', url, options),
      request: (url, options) => send(options?.method ?? 'GET', url, options),
    },
    faker: provider(fake),
    json: (text) => JSON.parse(text),
    relativePoint: (x, y) => `${Math.ceil(x * 100)}%,${Math.ceil(y * 100)}%`,
  });
  const permanent = new Set(Object.keys(globalThis));

  // Any other name is a variable of the flow, or else undefined.
  Object.setPrototypeOf(globalThis, new Proxy({}, {
    has: () => true,
    get: (plain, name) => (typeof name !== 'string' || name in plain ? plain[name] : variable(name)),
  }));

  return (source) => {
    for (const name of Object.keys(globalThis)) {
      if (!permanent.has(name)) delete globalThis[name];
    }
    variables = new Map();
    generator = undefined;
    clock = { readings: 0, reuses: 0 };
    return evaluate(source);
  };
})
