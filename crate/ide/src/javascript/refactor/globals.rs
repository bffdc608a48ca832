//! The names that code may use with no import: the language's, the browser's, Node's and test runners'.

const NAMES: &str = "\
undefined NaN Infinity globalThis arguments eval isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent \
encodeURI encodeURIComponent escape unescape Object Function Boolean Symbol Number BigInt Math Date String RegExp Array \
Map Set WeakMap WeakSet WeakRef FinalizationRegistry ArrayBuffer SharedArrayBuffer DataView Atomics JSON Promise Proxy \
Reflect Intl Temporal WebAssembly Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError \
TypeError URIError Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array \
Float32Array Float64Array BigInt64Array BigUint64Array Iterator AsyncIterator Generator AsyncGenerator DisposableStack \
AsyncDisposableStack \
const Partial Required Readonly Record Pick Omit Exclude Extract NonNullable Parameters ConstructorParameters ReturnType \
InstanceType ThisType ThisParameterType OmitThisParameter Awaited NoInfer Uppercase Lowercase Capitalize Uncapitalize \
ReadonlyArray ReadonlyMap ReadonlySet ArrayLike PromiseLike Iterable AsyncIterable IterableIterator \
AsyncIterableIterator IteratorResult PropertyKey PropertyDescriptor TemplateStringsArray RegExpMatchArray \
RegExpExecArray ArrayBufferLike ArrayBufferView IArguments ErrorOptions ErrorConstructor ProxyHandler Disposable \
AsyncDisposable PromiseSettledResult ClassDecorator MethodDecorator PropertyDecorator ParameterDecorator JSX NodeJS \
require module exports process global Buffer BufferEncoding __dirname __filename setImmediate clearImmediate Deno Bun \
console setTimeout clearTimeout setInterval clearInterval queueMicrotask structuredClone fetch atob btoa crypto \
performance URL URLSearchParams TextEncoder TextDecoder AbortController AbortSignal Blob File FileReader FileList \
FormData Headers HeadersInit BodyInit Request RequestInit RequestInfo Response ResponseInit ReadableStream \
WritableStream TransformStream WebSocket Worker MessageChannel MessagePort BroadcastChannel EventSource XMLHttpRequest \
window self document navigator location history screen localStorage sessionStorage indexedDB caches customElements \
alert confirm prompt getComputedStyle matchMedia postMessage addEventListener removeEventListener \
requestAnimationFrame cancelAnimationFrame requestIdleCallback Window Document DocumentFragment Element Node NodeList \
NodeListOf ShadowRoot Storage Image Audio CSS Event EventTarget EventListener CustomEvent MessageEvent ErrorEvent \
CloseEvent MouseEvent KeyboardEvent PointerEvent TouchEvent FocusEvent InputEvent DragEvent WheelEvent ProgressEvent \
MutationObserver ResizeObserver IntersectionObserver CanvasRenderingContext2D FrameRequestCallback \
XMLHttpRequestResponseType \
describe it test expect beforeEach afterEach beforeAll afterAll before after jest";

pub fn is_global(name: &str) -> bool {
    let class = name.strip_suffix("Constructor").filter(|class| !class.is_empty());
    let tag = name.strip_prefix("HTML").or(name.strip_prefix("SVG"));
    tag.is_some_and(|tag| tag.starts_with(char::is_uppercase) && tag.ends_with("Element"))
        || ["DOMRect", "DOMException", "DOMParser"].contains(&name)
        || [name].into_iter().chain(class).any(|name| super::analysis::word_offsets(NAMES, name).next().is_some())
}
