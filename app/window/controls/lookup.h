#pragma once

#include "app/window/session/session.h"

#include <QTimer>

namespace houghscope {

/// Keeps something from the pipeline's last run fresh without crowding out frames: one question at a time, with a rest
/// after each answer.
template <typename Value>
class Lookup {
public:
    using Question = std::function<Value(Pipeline&)>;

    Lookup(Session& session, std::chrono::milliseconds rest, std::function<void()> answered)
        : m_session(session)
        , m_answered(std::move(answered))
    {
        m_rest.setSingleShot(true);
        m_rest.setInterval(rest);
        m_rest.callOnTimeout([this] { send(); });
    }

    /// Replaces a question that is still waiting.
    void ask(Question question)
    {
        m_waiting = std::move(question);
        send();
    }

    /// Also drops any answer that is on its way.
    void forget()
    {
        m_waiting = {};
        m_value = {};
        ++m_epoch;
    }

    const Value& value() const { return m_value; }

private:
    void send()
    {
        if (!m_waiting || m_asking || m_rest.isActive())
            return;
        m_asking = true;
        const auto answer = std::make_shared<Value>();
        const auto work = [answer, question = std::exchange(m_waiting, {})](Pipeline& pipeline, const LiveAnalysis&) {
            *answer = question(pipeline);
        };
        // A failure leaves the value empty; whatever caused it is reported by the run that it also spoils.
        const auto done = [this, answer, epoch = m_epoch](const QString& /*error*/) {
            m_asking = false;
            m_rest.start();
            if (epoch != m_epoch)
                return;
            m_value = std::move(*answer);
            m_answered();
        };
        m_session.post({work, done});
    }

    Session& m_session;
    std::function<void()> m_answered;
    QTimer m_rest;
    Question m_waiting;
    bool m_asking = false;
    int m_epoch = 0;
    Value m_value;
};

} // namespace houghscope
