// The Language view for a pair: sentences with glosses, the lexicon and the word-order urn.

import { component } from "../component.js";

export const SgLanguage = component({
  template: `
    <div class="sg-view sg-language" :class="{ 'sg-holistic': !page.picture.orders.length }">
      <div class="sg-said"><table class="sg-sentences">
        <tr><th>Meaning</th><th>The sender says</th><th>The receiver understands</th></tr>
        <tr v-for="(sentence, row) in page.picture.sentences" :key="row">
          <td>{{ sentence.meaning }} <em v-if="sentence.unseen">unseen</em></td>
          <td>
            <div class="sg-words">
              <span v-for="(word, place) in sentence.words" :key="place" :class="'sg-role-' + sentence.roles[place]">
                <b>{{ word }}</b>
                <small v-if="page.picture.orders.length">{{ sentence.glosses[place] }}.{{ sentence.roles[place] }}</small>
              </span>
            </div>
          </td>
          <td :class="understood(sentence) ? 'sg-right' : 'sg-wrong'">
            <sg-icon :name="understood(sentence) ? 'check' : 'close'"/>
            {{ sentence.words.includes('?') ? "a guess" : sentence.understood_as }}
            <small title="The chance that this meaning is understood">{{ percent(sentence.success) }}</small>
          </td>
        </tr>
      </table></div>
      <div class="sg-grammar">
        <section>
          <h3>Lexicon <small>the bar is how sure the sender is</small></h3>
          <ul class="sg-lexicon">
            <li v-for="[concept, word, chance] in page.picture.lexicon" :key="concept" :style="{ '--sure': percent(chance) }">
              <span>{{ concept }}</span><b>{{ word }}</b>
            </li>
            <li v-if="page.picture.unlisted">and {{ page.picture.unlisted }} more</li>
          </ul>
        </section>
        <section v-if="page.picture.orders.length">
          <h3>Word-order urn{{ page.picture.orders.length > 1 ? "s" : "" }} <small>subject, verb, object</small></h3>
          <div class="sg-order-urns">
            <div v-for="{ title, bars } in page.picture.orders" :key="title">
              <small v-if="page.picture.orders.length > 1">{{ title }}</small>
              <ul class="sg-orders">
                <li v-for="[order, chance, colour] in bars" :key="order">
                  <small>{{ percent(chance) }}</small>
                  <i :style="{ '--chance': chance, background: colour }"></i><b>{{ order }}</b>
                </li>
              </ul>
            </div>
          </div>
        </section>
      </div>
    </div>`,
  methods: {
    understood: (sentence) => sentence.success > 0.5,
  },
});
