export function loadScript(url: URL): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), { src: url, onload, onerror }))
  })
}
