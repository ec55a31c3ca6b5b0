import { By, Key, until } from 'selenium-webdriver'

const patience = 40_000

/** What a reader does in a browser, over WebDriver. Elements are named by CSS selectors. */
export class Tab {
  driver = null

  open(url) {
    return this.driver.get(url)
  }

  reload() {
    return this.driver.navigate().refresh()
  }

  async inAnotherTab(steps) {
    const first = await this.driver.getWindowHandle()
    await this.driver.switchTo().newWindow('tab')
    try {
      await steps()
    } finally {
      await this.driver.close()
      await this.driver.switchTo().window(first)
    }
  }

  /** Calls `script` in the page. */
  evaluate(script, ...values) {
    return this.driver.executeScript(script, ...values)
  }

  until(condition) {
    return this.driver.wait(condition, patience, String(condition), 25)
  }

  find(selector) {
    return this.until(until.elementLocated(By.css(selector)))
  }

  /** The shown text of each match that is shown, with white space collapsed. */
  texts(selector) {
    return this.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)]
          .filter((element) => element.checkVisibility())
          // biome-ignore lint/performance/useDomNodeTextContent: only the words that are shown are wanted.
          .map((element) => element.innerText.replace(/\s+/g, ' ').trim()),
      selector,
    )
  }

  async text(selector) {
    return (await this.texts(selector)).filter(Boolean).join(' ')
  }

  async click(selector) {
    const element = await this.find(selector)
    await this.evaluate((element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }), element)
    await element.click()
  }

  async type(selector, ...keys) {
    await (await this.find(selector)).sendKeys(...keys)
  }

  /** Presses one of a cell's buttons, and returns the status once the cell is at rest again. */
  async press(cell, action) {
    await this.click(`${cell} .do${action}`)
    return this.settled(cell)
  }

  async settled(scope) {
    await this.until(() => this.evaluate((scope) => !document.querySelector(`${scope} [aria-busy]`), scope))
    return this.text(`${scope} .status`)
  }

  /** Replaces a cell's code. It is pasted, since typing would indent it and take long. */
  async edit(cell, code) {
    await this.press(cell, 'Edit')
    const modifier = process.platform === 'darwin' ? Key.META : Key.CONTROL
    await this.driver.actions().keyDown(modifier).sendKeys('a').keyUp(modifier).perform()
    await this.evaluate((code) => {
      const clipboardData = { getData: () => code }
      document.activeElement.dispatchEvent(Object.assign(new Event('paste', { bubbles: true }), { clipboardData }))
    }, code)
  }

  async runEdited(cell, code) {
    await this.edit(cell, code)
    return this.press(cell, 'Run')
  }
}
