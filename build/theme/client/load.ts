function load(tag: 'script' | 'link', properties: object): Promise<Event> {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }))
  })
}

export const loadScript = (src: URL): Promise<Event> => load('script', { src })
export const loadStyles = (href: URL): Promise<Event> => load('link', { rel: 'stylesheet', href })
