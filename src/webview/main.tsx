import { render } from 'preact';
import { App } from './app';
import './styles/base.css';
import './styles/parts.css';
import './styles/model.css';
import './styles/rows.css';
import './styles/evaluation.css';

render(<App />, document.body);
