import { Card, Heading } from "../components/parts";

export function About() {
  const version = document.querySelector<HTMLMetaElement>("meta[name=generator]")?.content;
  return (
    <>
      <Heading title={`About ${version}`}>
        This one file holds the whole program. It sends nothing anywhere, and you can pass it on: none of your records
        are in it. If you allow it, your browser keeps a <a href="#saving">recovery copy</a> of unsaved work.
      </Heading>
      <Card title="Licences">
        <pre class="wrapped">{document.getElementById("notices")?.textContent}</pre>
      </Card>
    </>
  );
}
