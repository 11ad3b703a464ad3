#include "core/registers/HeadingWords.h"

#include "core/domain/Text.h"

#include <QHash>

// The words are English, German, French, Spanish, Italian, Portuguese, Dutch, Nordic, Polish and Czech, spelled as
// headingKey() gives them. In each list the likeliest comes first.

namespace pulldesk {
namespace {

struct Spellings
{
    Field field;
    Certainty certainty;
    const char* keys;
};

/// Whole headings.
constexpr std::array wholeHeadings{
    Spellings{Field::Url, Certainty::Sure,
              "url link hyperlink href uri weblink webaddress download downloadurl downloadlink fileurl filelink "
              "documenturl documentlink lien enlace vinculo collegamento ligacao koppeling lank lenke odkaz"},
    Spellings{Field::Type, Certainty::Sure,
              "documenttype type typedocument recordtype itemtype documentkind kind dokumenttyp dokumententyp "
              "dokumentart dokumentenart typ tipodocumento tipo typdokumentu rodzaj soort"},
    Spellings{Field::Type, Certainty::Loose, "contenttype filetype objecttype elementtyp typeelement tipoelemento"},
    Spellings{Field::Project, Certainty::Sure,
              "project projectname projecttitle job jobname projekt projektname bauvorhaben projet nomprojet chantier "
              "proyecto obra progetto commessa projeto projectnaam prosjekt projectno jobno projectcode jobcode "
              "projectid jobid projektno projektnummer projectnummer"},
    Spellings{Field::Number, Certainty::Sure, "informationcontainerid containerid informationcontainerreference"},
    Spellings{Field::Number, Certainty::Plain, "number"},
    Spellings{Field::Number, Certainty::Weak, "referenceno reference no itemno referencia riferimento kenmerk"},
    Spellings{Field::Number, Certainty::Loose, "id code codigo codice item identifier"},
    Spellings{Field::Title, Certainty::Sure,
              "title titel titre titulo titolo tittel tytuł informationcontainertitle informationcontainername"},
    Spellings{Field::RevisionLabel, Certainty::Sure,
              "revisionlabel revision currentrevision latestrevision revisionno revisioncode revisionid revisionletter "
              "revisionindex planindex anderungsindex revisione revisao revisie revisjon rewizja revize"},
    Spellings{
        Field::RevisionLabel, Certainty::Loose,
        "index indice ind indeks issue issueno version versionno currentversion ver versione versao versie wersja"},
    Spellings{Field::IssuedOn, Certainty::Sure,
              "issuedon issued issuedate dateissued dateissue issueddate revisiondate daterevision currentrevisiondate "
              "ausgabedatum indexdatum revisionsdatum dateemission fechaemision dataemissione dataemissao "
              "uitgiftedatum revisiedatum datawydania"},
    Spellings{Field::IssuedOn, Certainty::Weak,
              "drawingdate documentdate sheetdate plandatum datesubmitted submitteddate submittedon dateinitiated "
              "initiatedat initiateddate dateraised datesent sentdate publisheddate datepublished publishedon date "
              "datum fecha data dato"},
    Spellings{Field::IssuerStatus, Certainty::Sure,
              "issuerstatus issuersstatus status currentstatus statuscode suitability suitabilitycode purposeissue "
              "issuepurpose reasonforissue issuedfor revisionstatus reviewstatus approvalstatus workflowstatus statut "
              "etat estado stato situacao stav"},
    Spellings{Field::DueOn, Certainty::Sure,
              "dueon due duedate datedue finalduedate responsedue responseduedate replydue dueby requiredby "
              "daterequired requireddate responserequiredby respondby deadline fallig falligam falligkeit frist "
              "echeance dateecheance datelimite vencimiento fechalimite fechavencimiento scadenza prazo vervaldatum"},
    Spellings{Field::DueOn, Certainty::Weak,
              "plannedissuedate planneddate plannedsubmissiondate targetdate deliverydate termin solltermin"},
    Spellings{Field::BallInCourt, Certainty::Sure,
              "ballincourt bic currentballincourt assignedto assignee assignees actionby waitingon zustandig"},
    Spellings{Field::Discipline, Certainty::Sure,
              "discipline disciplinecode trade gewerk fachbereich disziplin disciplina especialidad vakgebied "
              "disciplin fag branza profese"},
    Spellings{Field::Category, Certainty::Sure,
              "documentcategory category kategorie categorie categoria kategori kategoria"},
    Spellings{Field::Account, Certainty::Sure, "account accountname"},
    Spellings{Field::Schedule, Certainty::Sure, "pullschedule schedule"},
};

/// Ranked after those that are made of a subject and a role.
constexpr std::array laterHeadings{
    Spellings{Field::Title, Certainty::Sure, "subject betreff objet asunto oggetto assunto onderwerp temat"},
    Spellings{Field::Title, Certainty::Weak,
              "description bezeichnung beschreibung designation intitule libelle descripcion denominacion descrizione "
              "descricao omschrijving benamning beskrivning beskrivelse opis name nom nombre nome naam namn navn nazwa "
              "nazev filename dateiname"},
};

/// What a heading can be about: the "Drawing" of "Drawing no.".
struct Subject
{
    std::optional<DocumentType> type;
    const char* keys;
};

constexpr std::array headingSubjects{
    Subject{std::nullopt, "document deliverable dokument dokumenten documento dokumentu"},
    Subject{DocumentType::DrawingSet, "drawing sheet plan zeichnung zeichnungs dessin plano disegno tavola elaborato "
                                      "desenho tekening ritning ritnings tegning tegnings rysunku vykresu"},
    Subject{DocumentType::Rfi, "rfi tq query technicalquery"},
    Subject{DocumentType::Submittal, "submittal submission shopdrawing"},
    Subject{DocumentType::ChangeOrder,
            "changeorder co pco cor cco pcco oco change variation vo nachtrag nachtrags avenant"},
    Subject{DocumentType::PayApp, "payapp payapplication application app invoice requisition rechnungs"},
    Subject{DocumentType::Takeoff, "takeoff"},
    Subject{DocumentType::Specification, "specsection spec section"},
    Subject{DocumentType::Other, "asi addendum bulletin instruction"},
};

/// What follows a subject in English and the Germanic languages.
constexpr std::array rolesAfter{
    Spellings{Field::Number, Certainty::Sure, "no nummer nr reference referenceno id code"},
    Spellings{Field::Title, Certainty::Sure, "title titel subject name naam namn navn bezeichnung inhalt"},
    Spellings{Field::Title, Certainty::Weak, "description"},
    Spellings{Field::IssuerStatus, Certainty::Sure, "status"},
    Spellings{Field::RevisionLabel, Certainty::Sure, "revision"},
    Spellings{Field::Category, Certainty::Weak, "type typ art category"},
    Spellings{Field::Number, Certainty::Loose, ""},
};

/// What comes before it in the Romance and Slavic ones. Not "title": "Title sheet" is a drawing.
constexpr std::array rolesBefore{
    Spellings{Field::Number, Certainty::Sure, "no reference code codigo codice"},
    Spellings{Field::Title, Certainty::Sure, "titre titulo titolo tytuł nom nombre nome nazwa nazev"},
};

QStringList keysIn(const char* list)
{
    return QString::fromUtf8(list).split(u' ');
}

QHash<QString, Heading> buildVocabulary()
{
    QHash<QString, Heading> known;
    const auto add = [&known](const Spellings& spellings, const QString& before, const QString& after,
                              std::optional<DocumentType> subject) {
        for (const QString& key : keysIn(spellings.keys)) {
            if (const QString whole = before + key + after; !known.contains(whole))
                known.insert(whole, {spellings.field, known.size(), spellings.certainty, subject});
        }
    };
    for (const Spellings& spellings : wholeHeadings)
        add(spellings, {}, {}, std::nullopt);
    for (const Subject& subject : headingSubjects) {
        for (const QString& word : keysIn(subject.keys)) {
            for (const Spellings& role : rolesAfter)
                add(role, word, {}, subject.type);
            for (const Spellings& role : rolesBefore)
                add(role, {}, word, subject.type);
        }
    }
    for (const Spellings& spellings : laterHeadings)
        add(spellings, {}, {}, std::nullopt);
    known[u"specsection"_s].certainty = Certainty::Sure; // Its cells often go on with the section's name.
    return known;
}

} // namespace

QString usualForm(const QString& word)
{
    static const QHash<QString, QString> forms = [] {
        constexpr std::array<std::pair<const char*, const char*>, 11> spellings{{
            {"no", "number num nr nbr nummer numero numer nro cislo"},
            {"document", "doc dok"},
            {"drawing", "dwg drg drwg"},
            {"project", "proj"},
            {"reference", "ref"},
            {"revision", "rev"},
            {"description", "desc"},
            {"spec", "specification"},
            {"url", "urls"},
            {"link", "links"},
            {"", "of the de du d del di do da la"},
        }};
        QHash<QString, QString> all;
        for (const auto& [usual, others] : spellings) {
            for (const QString& other : keysIn(others))
                all.insert(other, QString::fromUtf8(usual));
        }
        return all;
    }();
    return forms.value(word, word);
}

std::optional<Heading> headingWithKey(const QString& key)
{
    static const QHash<QString, Heading> known = buildVocabulary();
    const auto found = known.constFind(key);
    return found == known.cend() ? std::nullopt : std::optional(*found);
}

} // namespace pulldesk
